// The colours of the inks, for a dark or a light terminal with any number of colours.
#ifndef PORTS_TERMINAL_PALETTE_H
#define PORTS_TERMINAL_PALETTE_H

#include "core/art.h"
#include "ports/terminal/grid.h"

enum { INKS = INK_BONUS + 1 };

// INK_NONE is the ground.
Color palette_color(uint8_t ink);
Style palette_style(uint8_t ink, uint8_t background);

#endif
