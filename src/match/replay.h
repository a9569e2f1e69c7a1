// # The recorder
//
// A replay is a setup and every step's pads. It begins as zeros, and grows as a match adds to
// it, and `formats/` turns it into text.
#ifndef MATCH_REPLAY_H
#define MATCH_REPLAY_H

#include "core/game.h"

// 37 hours at a step a frame.
#define REPLAY_MAX_STEPS UINT32_C(8000000)

typedef struct {
    uint8_t pads[MAX_SEATS];
} StepPads;

typedef struct {
    Setup setup;
    uint8_t forfeit_result; // the result, if a forfeit decided it and not the rules; else 0
    bool is_cut;            // the game went on past the limit, or past the memory that there is
    uint32_t beginning;     // counts the games that it has held
    uint32_t steps, capacity;
    StepPads *history;
} Replay;

void replay_begin(Replay *replay, const Setup *setup);

void replay_add(Replay *replay, const uint8_t *pads);

// Makes room for so many steps in all, or returns false.
bool replay_reserve(Replay *replay, uint32_t steps);
bool replay_copy(Replay *copy, const Replay *replay);
void replay_free(Replay *replay);

#endif
