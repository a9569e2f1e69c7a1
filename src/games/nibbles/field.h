// # The field of modern Nibbles
//
// One byte a cell. A snake needs no list of its own: each of its cells says which way the next one
// lies, so the tail finds its way by reading the field. A move costs the same at any size.
#ifndef GAMES_NIBBLES_FIELD_H
#define GAMES_NIBBLES_FIELD_H

#include "core/game.h"
#include "games/nibbles/direction.h"

// A cell's index holds its column and its row. A row counts STRIDE, a power of two, because a Game
// Boy cannot multiply.
typedef uint16_t CellIndex;
enum { STRIDE = FIELD_MAX_COLUMNS > 64 ? 128 : 64 };
#define INDEX_AT(x, y) ((CellIndex)((y)*STRIDE + (x)))
#define X_OF(index) ((uint8_t)((index) % STRIDE))
#define Y_OF(index) ((uint8_t)((CellIndex)((index) * (256 / STRIDE)) >> 8)) // fewer shifts than `/`

// One extra cell of wall stands for everything beyond a solid edge.
enum { OUTSIDE = STRIDE * FIELD_MAX_ROWS };

// ## Cells
//
// Checksums cover these bytes, so no value may change. The low three bits are a cell's class, and
// the next three tell apart the things of one class.
enum {
    CELL_FREE,
    CELL_APPLE,
    CELL_BONUS,
    CELL_WALL,
    CELL_SEALED, // empty, but out of reach
    CELL_CLASS = 0x07,

    CELL_VARIANT = 0x08,
    CELL_KEY = CELL_BONUS + CELL_VARIANT,
    CELL_SHRINK = CELL_BONUS + 2 * CELL_VARIANT,
    CELL_SLOW = CELL_BONUS + 3 * CELL_VARIANT,
    CELL_GHOST = CELL_BONUS + 4 * CELL_VARIANT,
    CELL_LIFE = CELL_BONUS + 5 * CELL_VARIANT,
    CELL_DOOR = CELL_WALL + CELL_VARIANT,
    CELL_WARP = CELL_WALL + 4 * CELL_VARIANT, // and three more, in other colours

    // No apple falls on this ground. The bit stays whatever lies there, and all that a level places
    // lies on such ground.
    CELL_NO_SPAWN = 0x40,

    // A snake's cell also says whose it is, which way the head came in, and which way it went on.
    CELL_SNAKE = 0x80,
    CELL_SEAT = 0x30,
    CELL_WAY_IN = 0x0C,
    CELL_WAY_OUT = 0x03,
};
enum { SEAT_SHIFT = 4, WAY_IN_SHIFT = 2 };

#define CONTENT(cell) ((uint8_t)((cell) & ~CELL_NO_SPAWN))
#define CLASS(cell) ((uint8_t)((cell) & (CELL_SNAKE | CELL_CLASS)))
#define IS_SOLID(cell) (CLASS(cell) >= CELL_WALL)
#define IS_FOOD(cell) ((uint8_t)(CLASS(cell) - CELL_APPLE) <= (uint8_t)(CELL_BONUS - CELL_APPLE))
#define IS_APPLE(cell) (CONTENT(cell) == CELL_APPLE)
#define IS_WARP(cell) ((uint8_t)((cell) & ~(CELL_NO_SPAWN | 3 * CELL_VARIANT)) == CELL_WARP)

// ## The field
//
// A computer packs the rows end to end, so a state is only as large as its field, and thousands of
// them fit its cache. A Game Boy holds one state, and leaves its rows STRIDE apart.
#define HAS_PACKED_ROWS (FIELD_MAX_COLUMNS > 64)

// After the last row comes the wall of OUTSIDE, and then room to read a row 16 cells at a time.
enum { SPARE_CELLS = HAS_PACKED_ROWS ? 16 : 1 };

typedef struct {
    uint8_t columns, rows;
    bool is_walled;
    uint16_t free_cells; // those that are exactly CELL_FREE, where an apple may fall
    uint8_t free_in_row[FIELD_MAX_ROWS];
    uint8_t cells[OUTSIDE + SPARE_CELLS];
} Field;

// `CELL(field, index)` is a cell, to read or write. It is in `field_inline.h`, with the other few
// operations that are written for each machine's speed.

// The cell next to this one: over the edge, that is the far side or OUTSIDE.
CellIndex field_step(const Field *field, CellIndex index, uint8_t direction);

// The Manhattan distance, which allows for an edge that wraps but not for walls or warps.
uint8_t field_distance(const Field *field, CellIndex from, CellIndex to);

// Makes a field of zeros an open one, ready for play.
void field_open(Field *field, uint8_t columns, uint8_t rows);

// Leaves the cells to the caller, who sweeps the field before play.
void field_set_size(Field *field, uint8_t columns, uint8_t rows);

// Takes away the snakes and all that fell at random, and counts the free cells.
void field_sweep(Field *field);

// A free cell, each equally likely, or OUTSIDE if there is none.
CellIndex field_pick(const Field *field, Random *random);

// Puts something on such a cell, and returns where.
CellIndex field_drop(Field *field, Random *random, uint8_t cell);

#endif
