// Stores a level that came from a host among the user's own.
#ifndef HOST_NET_KEEP_LEVEL_H
#define HOST_NET_KEEP_LEVEL_H

#include "core/level.h"

// Returns a few words on how it went, until the next call.
const char *keep_level(const Level *level);

#endif
