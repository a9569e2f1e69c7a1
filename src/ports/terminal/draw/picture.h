// A game's title picture, at any size.
#ifndef PORTS_TERMINAL_DRAW_PICTURE_H
#define PORTS_TERMINAL_DRAW_PICTURE_H

#include "core/art.h"
#include "ports/terminal/tty/box.h"

// The largest box of the picture's shape that fits, at 0, 0.
Box picture_fit(const Art *art, int32_t width, int32_t height);

void picture_draw(const Art *art, Box box);

#endif
