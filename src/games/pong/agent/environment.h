// The parts of Pong's environment.
#ifndef GAMES_PONG_AGENT_ENVIRONMENT_H
#define GAMES_PONG_AGENT_ENVIRONMENT_H

#include "core/environment.h"
#include "games/pong/classic.h"
#include "games/pong/modern.h"

// Classic scores start again from 0 here.
enum { CLASSIC_SCORES = 100 };

extern const Encoding pong_encodings[2];

void pong_transfer(const Mode *mode, void *state, Codec *codec);

#endif
