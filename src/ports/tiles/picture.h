// A game as a Game Boy Color shows it, painted whole, for a machine that can afford that. It has
// two dots each way for one pixel, which makes room for fields that a cartridge cannot hold.
#ifndef PORTS_TILES_PICTURE_H
#define PORTS_TILES_PICTURE_H

#include "core/view.h"

enum { PICTURE_WIDTH = 2 * SCREEN_WIDTH, PICTURE_HEIGHT = 2 * SCREEN_HEIGHT };

// Paints the backdrop, the field, the status and the sprites of SCENE_PLAY. Returns rows of dots,
// each the bytes red, green, blue and 255, which hold until the next call.
const uint32_t *picture_paint(const View *view);

#endif
