// A field of square cells, as large as there is room for. One that is too large scrolls.
#ifndef PORTS_TERMINAL_DRAW_FIELD_H
#define PORTS_TERMINAL_DRAW_FIELD_H

#include "ports/terminal/draw/viewport.h"

// The box is at 0, 0, for the caller to place.
Viewport field_fit(int32_t width, int32_t height);

// With its frame.
void field_draw(const Viewport *viewport);

#endif
