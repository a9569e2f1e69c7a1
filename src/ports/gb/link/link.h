// A match between two consoles.
#ifndef PORTS_GB_LINK_LINK_H
#define PORTS_GB_LINK_LINK_H

#include "core/game.h"

// The first of the game's modes that two can play, or NULL.
const Mode *link_mode(void);

// Looks for the other console. `seed` must differ between the two, to settle who calls first.
void link_open(const Setup *chosen, uint32_t seed);

// Before each frame, unless the cable is off.
void link_service(void);

#endif
