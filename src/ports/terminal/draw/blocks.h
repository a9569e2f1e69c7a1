// Shapes finer than a character, made of Unicode's block elements.
#ifndef PORTS_TERMINAL_DRAW_BLOCKS_H
#define PORTS_TERMINAL_DRAW_BLOCKS_H

#include "ports/terminal/draw/palette.h"

// A quadrant is half a column by half a row. Bits 0 to 3 are those of a character, row by row.
uint32_t blocks_quadrants(uint8_t bits);

// A character as two square dots, one above the other. Many fonts leave seams between full
// blocks; a background of the same colour hides them, at the price of some bytes.
void blocks_put_dots(int32_t x, int32_t y, Hue top, Hue bottom, bool is_seamless);

// A rectangle over whatever is on the grid.
typedef struct {
    Box clip; // in characters
    Hue hue;
    char letter; // for ASCII
    bool is_round;
} Brush;

// The box is in quadrants; or in columns and eighths of a row, and at least one row high.
void blocks_fill_quadrants(Box box, Brush brush);
void blocks_fill_eighths(Box box, Brush brush);

// A figure of 3x5 dots, each `size` dots wide, from a character at its top left.
void blocks_digit(int32_t x, int32_t y, int32_t size, uint8_t digit, Brush brush);

#endif
