// What a batch holds. `batch.c` makes one, and `batch_step.c` plays it.
#ifndef PORTS_LIBRARY_BATCH_H
#define PORTS_LIBRARY_BATCH_H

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
    const void **states;
    Scores *scores;  // as they were at its last reward
    bool *has_ended; // and has not begun again
};

bool batch_is_at_end(const TwobitBatch *batch, const Twobit *game);

// Call this when a game was changed other than by a step.
void batch_note_game(TwobitBatch *batch, size_t index);

#endif
