// A field of up to 20x17 cells has a whole tile for each. The board holds which art stands at each
// place of the screen, with the field's edge around it and its walls joined up.
#ifndef TILES_BOARD_H
#define TILES_BOARD_H

#include "tiles/letters.h"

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
