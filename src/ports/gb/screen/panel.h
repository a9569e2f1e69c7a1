// Lays a view's lines, or its message, out on the screen's tiles. All menus keep to one grid: the
// cursor, labels from the left, and values to the right.
#ifndef PORTS_GB_SCREEN_PANEL_H
#define PORTS_GB_SCREEN_PANEL_H

#include "tiles/letters.h"

typedef struct {
    uint8_t left, top, columns, rows;
} Box;

// The tiles that the text takes up, with its frame. It may have no rows.
extern Box panel;

// Whether the view's note stands in for a missing message, as a level's hint does at its start.
extern bool panel_shows_note;

// The cursor nods. Its row is known once that has been written, and else past the screen.
extern bool panel_is_cursor_out;
extern uint8_t panel_cursor_row;

// A box over a game is put in the middle, and may then be moved up or down.
void panel_lay_out(void);

// Writes over the letters of a row of the screen, if the panel has that row.
void panel_row(uint8_t y, uint8_t *letters);

#endif
