// The mouse: it works the menus, leads a paddle, and turns a snake.
#ifndef PORTS_TERMINAL_MOUSE_H
#define PORTS_TERMINAL_MOUSE_H

#include "core/pad.h"
#include "ports/terminal/keys/bindings.h"

// Returns the action of a hint that was clicked, or ACTION_NONE.
Action mouse_take(TtyEvent event, Input *input);

// In each frame of a game with held buttons, adds those that lead a sprite to the pointer.
void mouse_lead(Input *input);

// The keys have taken over.
void mouse_let_go(void);

// Asks the terminal for the reports that are of use just now.
void mouse_track(void);

#endif
