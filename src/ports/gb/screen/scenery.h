// What lies behind the letters: a title's picture, or a game's backdrop and field.
#ifndef PORTS_GB_SCREEN_SCENERY_H
#define PORTS_GB_SCREEN_SCENERY_H

#include "tiles/letters.h"

// The letters as they are shown. The scenery keeps to the places with LETTER_NONE.
extern uint8_t shown_letters[TILE_ROWS][TILE_COLUMNS];

// Loads the scene's tiles. `scenery_read_field` then looks at every cell; neither draws anything.
void scenery_open(void);
void scenery_read_field(void);

// Draws so many places of a row.
void scenery_draw(uint8_t x, uint8_t y, uint8_t count);

// The view's changed cells are drawn as time allows. The second returns whether any are left.
void scenery_take_changes(void);
bool scenery_draw_some_changes(void);
void scenery_finish_changes(void);

// Gives one kind of cell its other frame, which moves every cell of that kind.
void scenery_animate(void);

// In pixels of the screen.
extern uint8_t cell_size, field_left, field_top;

// ## A field of small cells, in bitmap.c
void bitmap_draw(uint8_t x, uint8_t y, uint8_t count);
void bitmap_draw_change(const CellChange *change);

#endif
