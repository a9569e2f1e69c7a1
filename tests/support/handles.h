// What the tests of libtwobit share.
#ifndef TESTS_SUPPORT_HANDLES_H
#define TESTS_SUPPORT_HANDLES_H

#include "ports/library/twobit.h"
#include "support/sandbox.h"

#define WARP_LEVEL "tests/samples/level-2.nsnake"

typedef struct {
    const char *name, *options, *level;
} Choice;

// Every mode, and between them all that a state can hold.
static const Choice every_mode[] = {
    {"pong", "to=3 p2=normal"},
    {"pong", "mode=doubles to=2 p3=hard"},
    {"pong", "mode=ladder level=6"},
    {"pong", "mode=ladder level=7"},
    {"pong", "mode=classic"},
    {"nibbles", "rules=1 size=12x11 apples=9"},
    {"nibbles", "mode=campaign rules=1 level=2"},
    {"nibbles", "mode=duel rules=1 size=14x12 length=5 walls=on p2=hard"},
    {"nibbles", "mode=classic apples=300"},
    {"nibbles", "speed=rising power-ups=on apples=12"},
    {"nibbles", "mode=adventure level=12"},
    {"nibbles", "mode=campaign"},
    {"nibbles", "mode=daily daily=2027-03-04"},
    {"nibbles", "mode=duel rules=2 power-ups=on"},
    {"nibbles", "mode=duel players=4 power-ups=on apples=20 p4=normal"},
    {"nibbles", "mode=duel players=3", WARP_LEVEL},
};

static inline Twobit *open_choice(Choice choice, uint32_t seed) {
    Twobit *game = NULL;
    TwobitMessage message;
    EXPECT(twobit_open(&game, choice.name, choice.options, choice.level, seed, &message) == 0, "%s",
           message.text);
    return game;
}

// It holds until the second call after this one.
static inline const char *json_of(const Twobit *game) {
    static char texts[2][32768];
    static int turn;
    turn ^= 1;
    assert_in_range(twobit_json(game, 0, texts[turn], sizeof *texts), 1, sizeof *texts - 1);
    return texts[turn];
}

static inline uint32_t roll(uint32_t *noise, uint32_t bound) {
    *noise = *noise * 1664525 + 1013904223;
    return (*noise >> 12) % bound;
}

static inline void roll_pads(uint32_t *noise, int32_t *pads) {
    for (int seat = 0; seat < TWOBIT_MAX_SEATS; seat++) {
        pads[seat] = roll(noise, 3) == 0 ? 1 << roll(noise, 4) : 0;
    }
}

#endif
