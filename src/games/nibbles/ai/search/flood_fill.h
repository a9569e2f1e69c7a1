// A player who looks before it moves: for each move it floods the field, to see how far the food is
// and how much room it would have. It plays on any field, alone or in a duel.
#ifndef GAMES_NIBBLES_AI_SEARCH_FLOOD_FILL_H
#define GAMES_NIBBLES_AI_SEARCH_FLOOD_FILL_H

#include "games/nibbles/modern.h"

// A snake that has gone hungry for long is going in circles, and takes ever more risks to get out.
typedef enum {
    MOOD_CALM,
    MOOD_RESTLESS, // it chooses among the safe moves at random
    MOOD_RECKLESS, // it goes for food, even into a trap
} Mood;

// Where a move leads, through a warp if there is one. It takes a random warp for a wall.
static inline CellIndex destination(const Nibbles *nibbles, CellIndex index, uint8_t direction) {
    CellIndex next = field_neighbor(&nibbles->field, index, direction);
    return IS_WARP(CELL(&nibbles->field, next)) ? nibbles_warp_exit(nibbles, next, direction)
                                                : next;
}

uint8_t flood_fill_policy(const Nibbles *nibbles, AiState *ai, Mood mood);

#endif
