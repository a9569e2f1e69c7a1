// A game in progress: its field or court, its numbers, and what stands over them.
#ifndef PORTS_TERMINAL_DRAW_PLAY_H
#define PORTS_TERMINAL_DRAW_PLAY_H

#include "ports/terminal/draw/viewport.h"

void play_draw(Box room);

// Where the last picture put the game.
const Viewport *play_viewport(void);

// A place for a box of this size: near the middle, but clear of the heads and the ball if it can
// be.
Box play_clear_place(Box room, int32_t width, int32_t height);

#endif
