// What a bot is told of a state, as one JSON object. docs/bots.md lists its members.
#ifndef FORMATS_OBSERVATION_H
#define FORMATS_OBSERVATION_H

#include "base/writer.h"
#include "core/observer.h"

// NULL if the game has none.
const Observer *observer_of(const Game *game);

// `step` is how many have been played.
void observation_write(const Setup *setup, const void *state, uint8_t seat, uint32_t step,
                       Writer *writer);

#endif
