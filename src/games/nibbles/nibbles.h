// Nibbles: a snake that grows with each apple.
#ifndef GAMES_NIBBLES_NIBBLES_H
#define GAMES_NIBBLES_NIBBLES_H

#include "core/art.h"
#include "core/game.h"

extern const Game nibbles_game;
extern const Mode nibbles_endless, nibbles_campaign, nibbles_duel, nibbles_classic;

// The kinds of cell in a view, in the order of the cells in assets/nibbles/. Each snake has a head
// for each direction, and then a body for each set of links to its neighbours, as arrow bits.
enum { SNAKE_HEAD = 0, SNAKE_BODY = 4, SNAKE_KINDS = 20 };
enum {
    KIND_EMPTY,
    KIND_APPLE,
    KIND_BONUS,
    KIND_WALL,
    KIND_CRASH, // a head that has crashed
    KIND_FIRST_SNAKE,
    KIND_SECOND_SNAKE = KIND_FIRST_SNAKE + SNAKE_KINDS,
};
enum { CLASSIC_EMPTY, CLASSIC_APPLE, CLASSIC_SNAKE };

// Made by the build, from assets/nibbles/.
enum { NIBBLES_LEVELS = 12 };
extern const Level nibbles_levels[NIBBLES_LEVELS];
extern const Art nibbles_art;
extern const Look nibbles_modern_look, nibbles_classic_look;

#endif
