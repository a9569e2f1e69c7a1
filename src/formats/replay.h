// Replays: a setup and every step's pads, as text. docs/replays.md describes the format.
#ifndef FORMATS_REPLAY_H
#define FORMATS_REPLAY_H

#include "core/game.h"
#include "formats/level_text.h"

// 37 hours of Pong. The longest text of that many steps still fits the file limit.
enum { REPLAY_MAX_STEPS = 8000000, REPLAY_FILE_LIMIT = 128 * 1024 * 1024 };

// Large, but memory that is never written costs nothing.
typedef struct {
    Setup setup;
    uint32_t steps;
    LevelFile level; // of a replay that was read
    uint8_t pads[REPLAY_MAX_STEPS][SIDES];
} Replay;

void replay_begin(Replay *replay, const Setup *setup);

// Steps past the limit are left out, and the replay then ends unfinished.
inline void replay_add(Replay *replay, uint8_t pad1, uint8_t pad2) {
    uint32_t step = replay->steps;
    if (step < REPLAY_MAX_STEPS) {
        replay->pads[step][0] = pad1;
        replay->pads[step][1] = pad2;
        replay->steps = step + 1;
    }
}

// Both play the game through, to make or to test its checksums, and leave its last state in
// `state`.
void replay_write(const Replay *replay, GameState *state, Writer *writer);
bool replay_read(Replay *replay, GameState *state, Slice text, Fault *fault);

// One line: game, result, steps, scores and checksum.
void replay_write_summary(const Replay *replay, const GameState *state, Writer *writer);

#endif
