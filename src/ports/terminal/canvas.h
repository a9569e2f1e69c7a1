// The window as square dots, two to a character, and the text that goes over them.
#ifndef PORTS_TERMINAL_CANVAS_H
#define PORTS_TERMINAL_CANVAS_H

#include "core/art.h"
#include "ports/terminal/grid.h"

typedef struct {
    uint8_t ink;
    char letter; // for a canvas of letters
} Dot;

typedef enum {
    CANVAS_BLOCKS,
    CANVAS_SHAPES,      // blocks, with other shapes where there is no colour to tell cells apart
    CANVAS_LETTERS,     // a character shows a letter if either of its dots has one
    CANVAS_HALF_LETTERS // the same, but it also shows which dot that is
} CanvasStyle;

// Begins an empty picture.
void canvas_begin(void);
void canvas_fill(Box box, Dot dot);

// Draws the picture.
void canvas_end(CanvasStyle style);

// A 3x5 figure whose top left corner is the box's, with points the size of the box.
void canvas_digit(Box point, uint8_t digit, uint8_t ink);

#endif
