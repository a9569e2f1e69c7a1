// # A batch
//
// Many games with one setup, stepped in one call. batch.c makes one, and batch_step.c plays it.
#ifndef PORTS_LIBRARY_BATCH_H
#define PORTS_LIBRARY_BATCH_H

#include <string.h>

#include "ports/library/handle.h"

// When a game that has ended begins again: in the same call, in place of its next step, or only
// when it is reset.
enum { RESTART_SAME, RESTART_NEXT, RESTART_NEVER };

typedef struct {
    uint16_t of_side[MAX_SEATS];
} Scores;

struct TwobitBatch {
    size_t count;
    const Environment *environment;
    const Encoding *encoding;
    TwobitShape shape;
    uint8_t restart;
    uint32_t frameskip;
    uint32_t last_step; // a game that has played more steps is truncated

    // For each game.
    Twobit **games;
    void **states;
    AiState **rivals; // of seat 1
    Scores *scores;   // as they were at its last reward
    bool *has_ended;  // and has not begun again
};

static inline bool is_at_end(const TwobitBatch *batch, const Twobit *game) {
    return game->match->state.standing.result != RESULT_UNFINISHED ||
           game->steps > batch->last_step;
}

// Call this when a game was changed other than by a step.
static inline void note_game(TwobitBatch *batch, size_t index) {
    GameState *state = &batch->games[index]->match->state;
    batch->states[index] = state;
    batch->rivals[index] = batch->games[index]->ais[1];
    memcpy(&batch->scores[index], state->standing.score, sizeof(Scores));
    batch->has_ended[index] = is_at_end(batch, batch->games[index]);
}

#endif
