// The window as square dots, two to a character, and the text that goes over them.
#ifndef PORTS_TERMINAL_CANVAS_H
#define PORTS_TERMINAL_CANVAS_H

#include "core/art.h"

typedef struct {
    uint8_t ink;
    char letter; // for a canvas of letters
} Dot;

typedef struct {
    int32_t x, y, width, height;
} Box;

typedef enum {
    CANVAS_BLOCKS,
    CANVAS_SHAPES,      // blocks, with other shapes where there is no colour to tell cells apart
    CANVAS_LETTERS,     // a character shows a letter if either of its dots has one
    CANVAS_HALF_LETTERS // the same, but it also shows which dot that is
} CanvasStyle;

// Begins an empty picture. `afresh` also wipes all text; else only the dots that differ are drawn.
void canvas_begin(bool afresh);
void canvas_fill(Box box, Dot dot);

// Draws the picture, and returns whether any character changed.
bool canvas_end(CanvasStyle style);

// A 3x5 figure whose top left corner is the box's, with points the size of the box.
void canvas_digit(Box point, uint8_t digit, uint8_t ink);

// Text, in columns and rows. It is cut at `most` columns. A character that the terminal cannot show
// becomes '?'.
int32_t text_width(const char *text);
void text_draw(int32_t x, int32_t y, const char *text, int32_t most);
void text_center(int32_t y, const char *text);

#endif
