// From keys and the mouse to the shell's input.
#ifndef PORTS_TERMINAL_CONTROLS_H
#define PORTS_TERMINAL_CONTROLS_H

#include "core/pad.h"
#include "ports/terminal/tty/decoder.h"

// Events wait in a queue, so that keys that come together keep their order.
void controls_add(TtyEvent event);

// The input for the next frame.
Input controls_next_frame(void);

// Whether the next frames would get no input.
bool controls_are_idle(void);

bool controls_want_to_quit(void);

// Lets go of every key.
void controls_release(void);

#endif
