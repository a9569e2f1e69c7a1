#ifndef PORTS_WEB_PAINT_H
#define PORTS_WEB_PAINT_H

#include <stdint.h>

// A shade of one of the game's palettes, as a canvas wants it: red in the lowest byte, opaque.
uint32_t paint_color(uint8_t palette, uint8_t shade);

#endif
