// Sprites on a court, with any cells under them. It is wider than a Game Boy's screen, since
// windows are.
#ifndef PORTS_TERMINAL_DRAW_COURT_H
#define PORTS_TERMINAL_DRAW_COURT_H

#include "ports/terminal/draw/viewport.h"

// The box is at 0, 0, for the caller to place.
Viewport court_fit(int32_t width, int32_t height);

// With its frame.
void court_draw(const Viewport *viewport);

#endif
