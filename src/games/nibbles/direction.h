// The four ways that a snake can go.
#ifndef GAMES_NIBBLES_DIRECTION_H
#define GAMES_NIBBLES_DIRECTION_H

#include "core/pad.h"

// Directions are in the order of the pad's bits, which puts opposites side by side.
enum { RIGHT, LEFT, UP, DOWN, DIRECTIONS };
#define OPPOSITE(direction) ((uint8_t)((direction) ^ 1))
#define ARROW(direction) ((uint8_t)(1 << (direction)))

// The direction of each set of arrows: DIRECTIONS unless there is exactly one. In `field.c`.
extern const uint8_t direction_of_arrows[PAD_ARROWS + 1];

#endif
