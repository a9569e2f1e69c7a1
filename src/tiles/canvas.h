// A game as a Game Boy Color shows it, painted whole, for a machine that can afford that. It has
// two dots each way for one pixel, which makes room for fields that a cartridge cannot hold.
#ifndef TILES_CANVAS_H
#define TILES_CANVAS_H

#include "core/view.h"

enum { CANVAS_WIDTH = 2 * SCREEN_WIDTH, CANVAS_HEIGHT = 2 * SCREEN_HEIGHT };

typedef struct {
    uint32_t dots[CANVAS_HEIGHT][CANVAS_WIDTH]; // each the bytes red, green, blue and 255
} Canvas;

// Paints the backdrop, the field, the status and the sprites of SCENE_PLAY.
void canvas_paint(Canvas *canvas, const View *view);

#endif
