// Games to test with: from a few words, a recording of an original, or a kept replay.
#ifndef TESTS_SUPPORT_SETUPS_H
#define TESTS_SUPPORT_SETUPS_H

#include "formats/replay.h"

#define TRACES "tests/traces/*.trace"
#define SAMPLE_REPLAYS "tests/samples/replays/*.replay"

// Like "nibbles duel p1=hard width=12 field=3", validated.
Setup setup_of(const char *words, uint32_t seed);

typedef struct {
    const char *path;
    Setup setup;
    uint32_t steps;
    uint8_t pads[30000];
    char expected[30000][40];
} Trace;

// These hold until the next call.
const Trace *trace_from(const char *path);
const Replay *replay_from(const char *path, GameState *last_state);

void assert_traced(const Trace *trace, uint32_t step, const GameState *state);

#endif
