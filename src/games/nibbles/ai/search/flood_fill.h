// A player who looks before it moves: for each move it floods the field, to see how far the food is
// and how much room it would have. It plays on any field, alone or in a duel.
#ifndef GAMES_NIBBLES_AI_SEARCH_FLOOD_FILL_H
#define GAMES_NIBBLES_AI_SEARCH_FLOOD_FILL_H

#include "games/nibbles/modern.h"

typedef struct {
    uint16_t opens_at[OUTSIDE + 1]; // the first move from now in which each cell is safe
    uint16_t reached_at[OUTSIDE + 1];
    uint8_t reached_by[OUTSIDE + 1];
    Spot queue[OUTSIDE + 1];
} FloodFill;

// A snake that has gone hungry for long is going in circles, and takes ever more risks to get out.
typedef enum {
    MOOD_CALM,
    MOOD_RESTLESS, // it chooses among the safe moves at random
    MOOD_RECKLESS, // it goes for food, even into a trap
} Mood;

uint8_t flood_fill_think(FloodFill *fill, const Nibbles *nibbles, Brain *brain, Mood mood);

#endif
