// The master's evaluation: how good a position of the duel is, without looking ahead.
#ifndef GAMES_NIBBLES_AI_SEARCH_VORONOI_H
#define GAMES_NIBBLES_AI_SEARCH_VORONOI_H

#include "games/nibbles/modern.h"

// What holds for all the positions of one search, and room to flood them. A cell is known by its
// `field_offset`.
typedef struct {
    uint8_t seat;
    bool wants_food;
    int32_t cost_of_crowding;

    uint16_t cell_count; // with the one that stands for OUTSIDE
    uint16_t exits[OUTSIDE + 1][DIRECTIONS];
    uint16_t ground[OUTSIDE + 1];   // `opens_at` with no snake on the field
    uint16_t opens_at[OUTSIDE + 1]; // the first move from now in which each cell may be entered
    uint16_t queue[OUTSIDE + 1 + MAX_SEATS];
} Voronoi;

// Takes the position from which a search begins. This and the next add the number of cells that
// they visit to `nodes`.
void voronoi_prepare(Voronoi *voronoi, const Nibbles *nibbles, uint8_t seat, uint32_t *nodes);

// Higher is better for the seat, 0 is level, and no value is as far from 0 as VALUE_LIMIT. The seat
// and at least one rival must be alive.
enum { WORTH_OF_APPLE = 10000, VALUE_LIMIT = 1 << 30 };
int32_t voronoi_evaluate(Voronoi *voronoi, const Nibbles *nibbles, uint32_t *nodes);

#endif
