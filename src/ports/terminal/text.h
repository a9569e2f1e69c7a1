// Text on the grid. Users' text is safe here: what the terminal cannot show becomes '?'.
#ifndef PORTS_TERMINAL_TEXT_H
#define PORTS_TERMINAL_TEXT_H

#include "ports/terminal/grid.h"

// Whether to draw with more than ASCII.
bool text_has_unicode(void);

// In columns.
int32_t text_width(const char *text);

// Draws at most `room` columns, and returns how many it drew.
int32_t text_draw(int32_t x, int32_t y, const char *text, int32_t room, Style style);

// In the middle of the window's width.
void text_center(int32_t y, const char *text, Style style);

#endif
