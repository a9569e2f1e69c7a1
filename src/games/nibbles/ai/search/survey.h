// A player who looks before it moves: for each move it floods the field, to see how far the food is
// and how much room it would have. It plays on any field, alone or in a duel.
#ifndef GAMES_NIBBLES_AI_SEARCH_SURVEY_H
#define GAMES_NIBBLES_AI_SEARCH_SURVEY_H

#include "games/nibbles/modern.h"

typedef struct {
    uint16_t opens_at[OUTSIDE + 1]; // the first move from now in which each cell is safe
    uint16_t reached_at[OUTSIDE + 1];
    uint8_t reached_by[OUTSIDE + 1];
    Spot queue[OUTSIDE + 1];
    uint16_t hunger; // moves since it last grew
    uint16_t last_length;
} Survey;

uint8_t survey_think(Survey *survey, const Nibbles *nibbles, Brain *brain);

#endif
