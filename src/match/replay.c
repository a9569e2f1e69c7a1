#include "match/replay.h"

#include "base/memory.h"

void replay_begin(Replay *replay, const Setup *setup) {
    replay->setup = *setup;
    replay->forfeit_result = RESULT_UNFINISHED;
    replay->beginning++;
    replay->is_cut = false;
    replay->steps = 0;
}

bool replay_reserve(Replay *replay, uint32_t steps) {
    if (steps <= replay->capacity || steps > REPLAY_MAX_STEPS) {
        return steps <= replay->capacity;
    }
    uint32_t capacity = steps < REPLAY_MAX_STEPS / 2 ? steps * 2 : REPLAY_MAX_STEPS;
    StepPads *history = memory_resize(replay->history, (size_t)capacity * sizeof *history);
    if (history != NULL) {
        replay->history = history;
        replay->capacity = capacity;
    }
    return history != NULL;
}

void replay_add(Replay *replay, const uint8_t *pads) {
    replay->is_cut = replay->is_cut || !replay_reserve(replay, replay->steps + 1);
    if (!replay->is_cut) {
        uint8_t *recorded = replay->history[replay->steps++].pads;
        for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
            recorded[seat] = pads[seat];
        }
    }
}

bool replay_copy(Replay *copy, const Replay *replay) {
    replay_begin(copy, &replay->setup);
    copy->forfeit_result = replay->forfeit_result;
    for (uint32_t step = 0; step < replay->steps; step++) {
        replay_add(copy, replay->history[step].pads);
    }
    return !copy->is_cut;
}

void replay_free(Replay *replay) {
    memory_free(replay->history);
    replay->history = NULL;
    replay->steps = replay->capacity = 0;
}
