// # The player who fills the field
//
// Alone on an open field, the expert eats until no cell is left, in as few moves as it can. Read
// `streets.h` for why it never crashes, and then `rollout.h` and `filler.c` for why it is quick.
#ifndef GAMES_NIBBLES_AI_SEARCH_FILLER_H
#define GAMES_NIBBLES_AI_SEARCH_FILLER_H

#include "games/nibbles/ai/search/rollout.h"

// What it remembers between moves: the route that it is on. A search borrows its far larger tables
// only while it runs.
typedef struct {
    bool are_streets_reversed;
    uint16_t moves, moves_made;
    CellIndex apple;      // at the route's end, or OUTSIDE
    CellIndex head, tail; // where the snake is expected next
    uint16_t length;
    uint8_t directions[MAX_ROLLOUT_MOVES / 4]; // two bits each
} Filler;

// The arrow for the first snake, or 0 if the ground is no plain rectangle or no safe way is found.
uint8_t filler_policy(Filler *filler, const Nibbles *nibbles, Random *random);

#endif
