// What a bot's handle to a game holds.
#ifndef LIBRARY_HANDLE_H
#define LIBRARY_HANDLE_H

#include "formats/replay.h"

// The rest of the library is built hidden, so only what this header declares is exported.
#pragma GCC visibility push(default)
#include "library/twobit.h"
#pragma GCC visibility pop

struct Twobit {
    Setup setup;
    Replay *replay; // NULL unless it is being recorded
    bool has_stepped;
    bool is_thinking[SIDES]; // a brain is large, so it is not cleared or copied until it is used
    GameState state;
    Brain brains[SIDES];
};

#endif
