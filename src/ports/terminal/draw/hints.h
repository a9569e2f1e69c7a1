// The row that says what the keys do just now. The mouse can click its commands.
#ifndef PORTS_TERMINAL_DRAW_HINTS_H
#define PORTS_TERMINAL_DRAW_HINTS_H

#include "ports/terminal/tty/box.h"

// `only_exits` is for a window that is too small to play in.
void hints_draw(Box row, bool only_exits);

#endif
