// Who is playing, and the numbers that are always on show.
#ifndef PORTS_TERMINAL_DRAW_STATUS_H
#define PORTS_TERMINAL_DRAW_STATUS_H

#include "base/text.h"
#include "ports/terminal/tty/box.h"

// "You", "P2" or a player's own name; with how good they are, for a computer.
Text status_player(uint8_t seat);

// In one row, such as the top of a frame; or in framed panels that fill a box.
void status_draw_row(Box row);
void status_draw_panels(Box box);

#endif
