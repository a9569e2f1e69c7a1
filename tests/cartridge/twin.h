// A game on the cartridge, and the same game run natively beside it.
#ifndef TESTS_CARTRIDGE_TWIN_H
#define TESTS_CARTRIDGE_TWIN_H

#include "cartridge/packed.h"

#include "cartridge/console.h"
#include "match/match.h"
#include "support/setups.h"

#define EXPECT_ON(console, part)                                                                   \
    do {                                                                                           \
        const char *shown = console_text(console);                                                 \
        EXPECT_TEXT(shown, part);                                                                  \
    } while (0)

typedef struct {
    Console *console;
    const GameState *state; // in the console's RAM
    Match match;
    AiState ais[MAX_SEATS];
    uint8_t held;
    uint32_t cycle_limit; // of a frame in play: a whole frame, unless it is changed
    uint32_t frames, last_hold;
    uint32_t worst;   // M-cycles of the longest frame in play
    bool was_in_play; // the last frame neither began nor ended a round
} Twin;

// On the title screen: writes the setup into the menus' RAM. The second then presses Start.
void select_on(Console *console, const Setup *setup);
void start_on(Console *console, const Setup *setup);

// Switches a console on and starts the game. The twin holds until the next call.
Twin *twin_start(const Setup *setup, int model);
Twin *twin_start_with(const Setup *setup, int model, const uint8_t *save);

// One frame on both. Fails if the states differ, or if a frame in play passes the limit.
// With no buttons, a level that waits for an arrow gets the one straight ahead.
uint32_t twin_frame(Twin *twin, uint8_t buttons);

// Frames up to and with the next step, for which a person gives this pad.
void twin_step(Twin *twin, uint8_t pad);

// One frame, in which a computer player beside the console holds the pad.
void twin_play(Twin *twin, AiState *ai);

// Moves a menu's cursor to the line that has this text.
void point_at(Console *console, const char *text);
void choose(Console *console, const char *text);

#endif
