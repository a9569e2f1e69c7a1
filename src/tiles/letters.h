// Text on a screen of 20x18 tiles, and the status that stands over a game.
#ifndef TILES_LETTERS_H
#define TILES_LETTERS_H

#include "core/art.h"

enum { TILE_COLUMNS = 20, TILE_ROWS = 18 };

// A letter is one byte for what a tile shows. Through LETTER_NONE one sees the scenery.
enum {
    LETTER_NONE,
    LETTER_SPACE,                                   // the font's glyphs begin here
    ON_BAR = FONT_GLYPHS,                           // add it to one of those
    LETTER_DIGITS = LETTER_SPACE + 2 * FONT_GLYPHS, // the upper and lower half of each large digit
    LETTER_ACROSS = LETTER_DIGITS + 20,
    LETTER_UPRIGHT,
    LETTER_TOP_CORNERS,
    LETTER_BOTTOM_CORNERS = LETTER_TOP_CORNERS + 2,
    LETTER_COUNT = LETTER_BOTTOM_CORNERS + 2
};
#define LETTER_OF(c) ((uint8_t)((c)-FONT_FIRST + LETTER_SPACE))

void letters_fill(uint8_t *letters, uint8_t letter, uint8_t count);

// A letter's pixels, for palette 0.
void letter_tile(uint8_t letter, uint8_t *tile);

// The status is a bar in the first row, or with `large_status` two scores in the two after it.
enum { STATUS_ROWS = 3 };
void letters_of_status(const View *view, uint8_t row, uint8_t *letters);

#endif
