// The parts of Nibbles' environment.
#ifndef GAMES_NIBBLES_OBSERVE_LIBRARY_ENVIRONMENT_H
#define GAMES_NIBBLES_OBSERVE_LIBRARY_ENVIRONMENT_H

#include "games/nibbles/classic.h"
#include "games/nibbles/modern.h"
#include "games/nibbles/nibbles.h"
#include "library/environment.h"

extern const Encoding nibbles_encodings[2];

Point nibbles_size(const Mode *mode, const void *state);
void nibbles_transfer(const Mode *mode, void *state, Codec *codec);

#endif
