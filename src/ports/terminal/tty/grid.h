// The window as a grid of characters. Each picture is drawn whole into it, and only what differs
// from the last one is sent to the terminal.
#ifndef PORTS_TERMINAL_TTY_GRID_H
#define PORTS_TERMINAL_TTY_GRID_H

#include "ports/terminal/tty/box.h"

// The terminal's own colour, one of its numbered colours, or red, green and blue.
typedef uint32_t Color;
enum { COLOR_DEFAULT = 0, COLOR_INDEXED = 1 << 24, COLOR_RGB = 2 << 24 };

enum { STYLE_BOLD = 1, STYLE_REVERSE = 2 };

typedef struct {
    Color foreground, background;
    uint32_t flags;
} Style;

typedef struct {
    uint32_t character; // 0 in the second column of a wide one
    Style style;
} Glyph;

Box grid_window(void);

// Starts a blank picture of the window's size.
void grid_begin(Color background);

// Whatever falls outside the window is left out.
void grid_put(int32_t x, int32_t y, uint32_t character, Style style);
void grid_fill(Box box, uint32_t character, Style style);
void grid_widen(int32_t x, int32_t y); // the character there takes the next column too
Glyph grid_get(int32_t x, int32_t y);

void grid_present(void);

// The terminal's contents are unknown: the next picture is sent whole.
void grid_invalidate(void);

#endif
