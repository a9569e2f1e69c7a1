// Lays a view's text out on a screen of 20x18 tiles. The cartridge and the page both have such a
// screen, and this is why they look alike.
#ifndef PORTS_TILES_LETTERING_H
#define PORTS_TILES_LETTERING_H

#include "core/art.h"
#include "core/game.h"

enum { TILE_COLUMNS = 20, TILE_ROWS = 18, TITLE_ROWS = 9, STATUS_ROWS = 3 };

// Where the countdown's digit stands, in pixels, at twice the size of a large digit.
enum { COUNT_LEFT = 73, COUNT_TOP = 26 };

// A letter is one byte for what a tile shows. Through LETTER_NONE one sees the scenery.
enum { LETTER_NONE, LETTER_SPACE };

// The tiles that the lines or the message take up, with their frame. It may have no rows.
typedef struct {
    uint8_t left, top, columns, rows;
    uint8_t message_break; // where a long message's second line begins, or 0
} Panel;

void lettering_lay_out(const View *view, Panel *panel);
void lettering_row(const View *view, const Panel *panel, uint8_t row, uint8_t *letters);
void lettering_tile(uint8_t letter, uint8_t *tile);

// Whether a sprite would get in the way of the panel's text.
bool lettering_covers(const Panel *panel, const Sprite *sprite, const Shape *shape);

#endif
