// Where the game stands in the window. A game's unit is a pixel if it has sprites, and else a cell.
#ifndef PORTS_TERMINAL_DRAW_VIEWPORT_H
#define PORTS_TERMINAL_DRAW_VIEWPORT_H

#include "core/game.h"
#include "ports/terminal/tty/box.h"

typedef struct {
    Box box;        // in characters
    Box units;      // the part of the game that is on view
    int32_t height; // in half rows: that of `box`, or one less
} Viewport;

// The characters that a rectangle of the game covers, and the unit in the middle of a character.
Box viewport_cover(const Viewport *viewport, Box units);
Point viewport_unit_at(const Viewport *viewport, int32_t x, int32_t y);

// Where a seat's piece is, or LOCATE_TARGET, in units. Returns false if it is nowhere.
bool viewport_locate(uint8_t thing, Box *units);

bool view_has_sprites(void);

#endif
