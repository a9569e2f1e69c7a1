#ifndef PORTS_WEB_PICTURE_H
#define PORTS_WEB_PICTURE_H

#include "core/game.h"

// A `Picture` of contracts.js, of a validated setup a moment into its game.
const char *picture_of_setup(const Setup *setup);

// A number that differs between setups that look different. It is never 0.
uint32_t picture_id(const Setup *setup);

#endif
