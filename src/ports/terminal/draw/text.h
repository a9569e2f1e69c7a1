// Text on the grid. Users' text is safe here: what the terminal cannot show becomes '?'.
#ifndef PORTS_TERMINAL_DRAW_TEXT_H
#define PORTS_TERMINAL_DRAW_TEXT_H

#include "base/text.h"
#include "ports/terminal/tty/grid.h"

// Whether to draw with more than ASCII.
bool text_has_unicode(void);

// Whether the font also has eighth blocks, quadrants and other symbols; and one of those if it has.
bool text_has_symbols(void);
const char *text_symbol(const char *symbol, const char *ascii);

// In columns.
int32_t text_width(const char *text);

// Draws at most `room` columns, and returns how many it drew.
int32_t text_draw(int32_t x, int32_t y, const char *text, int32_t room, Style style);

void text_center(Box row, const char *text, Style style);

// Takes as much off a text as fits a row, breaking at a space if there is one.
Text text_take_row(const char **text, int32_t width);

#endif
