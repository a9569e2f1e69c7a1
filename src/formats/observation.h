// What a bot is told of a state, as one JSON object. docs/bots.md lists its members.
#ifndef FORMATS_OBSERVATION_H
#define FORMATS_OBSERVATION_H

#include "base/writer.h"
#include "core/observer.h"
#include "match/replay.h"

// NULL if the game has none.
const Observer *observer_of(const Game *game);

// `step` is how many have been played.
void observation_write(const Setup *setup, const void *state, uint8_t seat, uint32_t step,
                       Writer *writer);

// As an observer's `explain_crashes`, for any game.
void observation_add_crashes(const Setup *setup, const void *state, Text *text);

// A state within a replay, as its first bot was told it. It also has the crashes that led to it,
// and the moves that were made next or, after the last step, the result.
void observation_write_replayed(const Replay *replay, const GameState *state, uint32_t step,
                                Writer *writer);

#endif
