// Brief answers to what happens in a game: sparks, flashes, and the mark of a crash.
#ifndef PORTS_TERMINAL_DRAW_EFFECTS_H
#define PORTS_TERMINAL_DRAW_EFFECTS_H

#include "ports/terminal/draw/viewport.h"

// After each frame. Returns whether the picture changes.
bool effects_update(void);

// Whether one is under way, so that frames must not be slept through.
bool effects_are_active(void);

// Whether a seat has just had an effect of this kind.
bool effects_flash(uint8_t kind, uint8_t seat);

void effects_draw(const Viewport *viewport);

#endif
