// Stores a level that came from a host among the user's own.
#ifndef POSIX_NET_KEEP_LEVEL_H
#define POSIX_NET_KEEP_LEVEL_H

#include "core/level.h"

// Returns a few words on how it went, until the next call.
const char *keep_level(const Level *level);

#endif
