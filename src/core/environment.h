// # A game as an environment for bots
//
// What the library needs of a game beyond its modes and its observer. Only the library links these.
#ifndef CORE_ENVIRONMENT_H
#define CORE_ENVIRONMENT_H

#include "core/game.h"

// What a cell holds. Programs see these numbers, so none may change.
enum {
    HOLDS_NOTHING,
    HOLDS_APPLE,
    HOLDS_BONUS,
    HOLDS_WALL, // or is out of reach
    HOLDS_BODY, // and three more, for the other seats
    HOLDS_DOOR = HOLDS_BODY + 4,
    HOLDS_WARP,
    HOLDS_KEY,
    HOLDS_SHRINK,
    HOLDS_SLOW,
    HOLDS_GHOST,
    HOLDS_LIFE,
};

typedef struct {
    const Game *game;

    // For a game that is played on cells, or else NULL: how many, and what `count` of them hold,
    // from `first` rightwards.
    Point (*size)(const Mode *mode, const void *state);
    void (*read_cells)(const Mode *mode, const void *state, Point first, int32_t count,
                       uint8_t *contents);
} Environment;

// One for each of `games`, in the same order.
extern const Environment *const environments[];

#endif
