// A view as Game Boy tiles, for the cartridge and for what looks like one.
#ifndef TILES_TILES_H
#define TILES_TILES_H

#include "core/art.h"

// ## letters.c
//
// Text on a screen of 20x18 tiles, and the status that stands over a game.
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

// ## board.c
//
// A field of up to 20x17 cells has a whole tile for each. The board holds which art stands at each
// place of the screen, with the field's edge around it and its walls joined up.
#define FITS_BOARD(view) ((view)->columns <= TILE_COLUMNS && (view)->rows < TILE_ROWS)

// Each place is an index into `cell_art`. A margin gives every place four neighbours.
enum { BOARD_STRIDE = TILE_COLUMNS + 2, BOARD_OUTSIDE = 0xFF };
typedef struct {
    uint8_t places[TILE_ROWS + 1][BOARD_STRIDE];
    uint8_t left, top; // the place of the field's first cell
} Board;
#define BOARD_AT(board, x, y) (&(board).places[y][(uint8_t)((x) + 1)])
#define IS_WALL_ART(art) ((uint8_t)((art)-CELL_WALLS) < 16)

void board_fill(Board *board, const View *view);

// After a wall has come or gone, its place and the four around it need this.
void board_join(uint8_t *place);

// The art of a kind, with a wall not yet joined. A seat takes up 32 kinds, and 8 fewer pictures.
#define ART_OF_KIND(kind)                                                                          \
    ((kind) < KIND_BODY ? (kind)                                                                   \
                        : (uint8_t)((kind) + (CELL_BODIES - KIND_BODY) - ((kind) >> 2 & 0x18)))

#endif
