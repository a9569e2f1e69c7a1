// # The recorder
//
// A replay is a setup and every step's pads. Whoever makes one gives it its room; a match adds to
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
    uint32_t steps, capacity;
    StepPads *history;
} Replay;

void replay_begin(Replay *replay, const Setup *setup);

// Steps past its capacity are left out, and the replay then ends unfinished.
void replay_add(Replay *replay, const uint8_t *pads);

#endif
