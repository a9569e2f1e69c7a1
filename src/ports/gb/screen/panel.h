// Lays a view's lines, or its message, out on the screen's tiles. All menus keep to one grid: the
// cursor, labels from the left, and values to the right.
#ifndef PORTS_GB_SCREEN_PANEL_H
#define PORTS_GB_SCREEN_PANEL_H

#include "ports/tiles/letters.h"

typedef struct {
    uint8_t left, top, columns, rows;
} Box;

// The tiles that the text takes up, with its frame. It may have no rows.
extern Box panel;

// A box over a game is put in the middle, and may then be moved up or down.
void panel_lay_out(void);

// Writes over the letters of a row of the screen, if the panel has that row.
void panel_row(uint8_t y, uint8_t *letters);

#endif
