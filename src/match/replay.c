#include "match/replay.h"

void replay_begin(Replay *replay, const Setup *setup) {
    replay->setup = *setup;
    replay->forfeit_result = RESULT_UNFINISHED;
    replay->steps = 0;
}

void replay_add(Replay *replay, const uint8_t *pads) {
    if (replay->steps < replay->capacity) {
        uint8_t *recorded = replay->history[replay->steps++].pads;
        for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
            recorded[seat] = pads[seat];
        }
    }
}
