// Replays and levels that the player opens.
#ifndef PORTS_WEB_FILES_H
#define PORTS_WEB_FILES_H

#include "core/level.h"

// The levels opened during this visit, from 0 up to the first NULL.
const Level *files_level(uint8_t index);

#endif
