// # A rollout
//
// A rollout plays moves ahead on a copy of the snake. It never clears a cell: each is stamped with
// the move in which the tail leaves it, so one comparison says whether it is open at any time.
#ifndef GAMES_NIBBLES_AI_SEARCH_ROLLOUT_H
#define GAMES_NIBBLES_AI_SEARCH_ROLLOUT_H

#include "games/nibbles/ai/search/streets.h"

enum { MAX_ROLLOUT_MOVES = OUTSIDE, MOVE_COST = 64 };

typedef struct {
    Streets streets;
    uint16_t opens_at[OUTSIDE + 1]; // the first move that may enter each cell
    CellIndex
        trail[1 + OUTSIDE + MAX_ROLLOUT_MOVES]; // by stamp: the tail at 1, the head, then each move
    uint16_t length, area;
    uint16_t moves;
    uint16_t rim_opens_at;       // when the last of the body leaves the field's edge
    uint16_t first_rim_opens_at; // the same before any move
    uint32_t shelter;            // how much of the way lay beside the body or the edge

    // Room for a flood.
    CellIndex queue[OUTSIDE + 2];
    bool is_seen[OUTSIDE + 1];
} Rollout;

// Copies the real snake. The streets must have been fitted to it.
void rollout_start(Rollout *rollout, const Field *field, const Snake *snake);

// Takes back every move.
void rollout_rewind(Rollout *rollout);

void rollout_move(Rollout *rollout, CellIndex index);

// Whether the head can go on until so many moves have been made. If in doubt, it says no.
bool rollout_outlives(Rollout *rollout, uint16_t moves);

// What the moves cost, and what the next apple is likely to cost if they ended on one. A plain move
// is MOVE_COST.
int32_t rollout_cost_so_far(const Rollout *rollout);
int32_t rollout_cost_to_come(Rollout *rollout);

static inline CellIndex rollout_head(const Rollout *rollout) {
    return rollout->trail[rollout->length + rollout->moves];
}

// An exit leads onto a ring of four cells: a block, or the ring where four blocks meet. The edge of
// the field counts as one long ring. A head that joins a ring which its body is on cuts the free
// cells in two, and this is the move in which such a cut would open again.
static inline uint16_t rollout_cut_opens_at(const Rollout *rollout, CellIndex index, uint8_t exit) {
    const Streets *streets = &rollout->streets;
    CellIndex second = streets->exits[streets->exits[index][exit]][exit ^ 1];
    CellIndex third = streets->exits[second][exit ^ 1];
    if (third == OUTSIDE) {
        return rollout->rim_opens_at;
    }
    const uint16_t *opens_at = rollout->opens_at;
    return opens_at[second] > opens_at[third] ? opens_at[second] : opens_at[third];
}

#endif
