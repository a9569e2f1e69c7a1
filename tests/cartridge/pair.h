// Two consoles on one cable, in one thread: the one that is behind always goes next.
#ifndef TESTS_CARTRIDGE_PAIR_H
#define TESTS_CARTRIDGE_PAIR_H

#include "cartridge/twin.h"

enum { MOST_STEPS = 20000 };

typedef struct {
    Console *console;
    const Mode *mode;
    uint64_t origin; // its clock, at the pair's time 0
    bool is_off;
    bool mashes; // presses arrows at random
    unsigned seed;
    uint8_t buttons;
    const uint8_t *motion, *phase;
    const GameState *state;
    uint32_t ticks, steps;
    uint32_t running_ticks, worst; // and the M-cycles of the longest frame in play
    uint32_t sums[MOST_STEPS];     // of the state after each step
} Player;

extern Player players[2];

// Both come to rest on "Link". The second then runs `offset` cycles behind the first.
void pair_open(const char *first_game, const char *second_game, int second_model, uint32_t offset);
void pair_run(uint32_t frames);

// Fails if the two have had different states after any step.
void pair_assert_alike(void);

// Holds buttons for a few frames.
void pair_press(uint8_t first, uint8_t second);

// Runs until a player's screen has the text, and fails if that takes longer than `frames`.
void pair_await(int player, const char *text, uint32_t frames);

#endif
