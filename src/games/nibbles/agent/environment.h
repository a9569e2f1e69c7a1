// The parts of Nibbles' environment.
#ifndef GAMES_NIBBLES_AGENT_ENVIRONMENT_H
#define GAMES_NIBBLES_AGENT_ENVIRONMENT_H

#include "core/environment.h"
#include "games/nibbles/classic.h"
#include "games/nibbles/modern.h"
#include "games/nibbles/nibbles.h"

extern const Encoding nibbles_encodings[2];

Point nibbles_size(const Mode *mode, const void *state);
void nibbles_transfer(const Mode *mode, void *state, Codec *codec);

#endif
