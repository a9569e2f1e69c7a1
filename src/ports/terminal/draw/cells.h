// What each kind of cell looks like, at each size.
#ifndef PORTS_TERMINAL_DRAW_CELLS_H
#define PORTS_TERMINAL_DRAW_CELLS_H

#include "ports/terminal/draw/palette.h"

typedef struct {
    uint8_t kind;
    int32_t x, y; // in the field, for patterns that stay put while a body moves over them
} Cell;

Hue cell_hue(Cell cell);

// In ASCII; and as two characters on its colour, or NULL for a kind that is known by its shape.
char cell_letter(uint8_t kind);
const char *cell_badge(uint8_t kind);

// For a legend; NULL for a kind that needs no explaining.
const char *cell_name(uint8_t kind);

// Two cells, one above the other, in one character.
void cell_draw_halves(int32_t x, int32_t y, Cell top, Cell bottom, const char marks[2]);

// One cell in two columns.
void cell_draw_pair(int32_t x, int32_t y, Cell cell);

// One dot of a cell that is `size` dots wide and high, from 3 up; HUE_LAWN where it is clear.
Hue cell_dot(Cell cell, int32_t size, int32_t x, int32_t y);

#endif
