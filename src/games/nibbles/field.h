// # The field of modern Nibbles
//
// One byte a cell. A snake needs no list of its own: each of its cells says which way the next one
// lies, so the tail finds its way by reading the field. A move costs the same at any size.
#ifndef GAMES_NIBBLES_FIELD_H
#define GAMES_NIBBLES_FIELD_H

#include "core/game.h"
#include "games/nibbles/direction.h"

// A spot is a cell's index. Rows are a power of two apart, because a Game Boy cannot multiply.
typedef uint16_t Spot;
enum { STRIDE = FIELD_MAX_COLUMNS > 64 ? 128 : 64 };
#define SPOT(x, y) ((Spot)((y)*STRIDE + (x)))
#define SPOT_X(spot) ((uint8_t)((spot) % STRIDE))
#define SPOT_Y(spot) ((uint8_t)((Spot)((spot) * (256 / STRIDE)) >> 8)) // fewer shifts than `/`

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
    CELL_BARREN = 0x40,

    // A snake's cell also says whose it is, which way the head came in, and which way it went on.
    CELL_SNAKE = 0x80,
    CELL_SEAT = 0x30,
    CELL_WAY_IN = 0x0C,
    CELL_WAY_OUT = 0x03,
};
enum { SEAT_SHIFT = 4, WAY_IN_SHIFT = 2 };

#define CONTENT(cell) ((uint8_t)((cell) & ~CELL_BARREN))
#define CLASS(cell) ((uint8_t)((cell) & (CELL_SNAKE | CELL_CLASS)))
#define IS_SOLID(cell) (CLASS(cell) >= CELL_WALL)
#define IS_FOOD(cell) ((uint8_t)(CLASS(cell) - CELL_APPLE) <= (uint8_t)(CELL_BONUS - CELL_APPLE))
#define IS_APPLE(cell) (CONTENT(cell) == CELL_APPLE)
#define IS_WARP(cell) ((uint8_t)((cell) & ~(CELL_BARREN | 3 * CELL_VARIANT)) == CELL_WARP)

typedef struct {
    uint8_t columns, rows;
    bool is_walled;
    uint16_t free_cells; // those that are exactly CELL_FREE, where an apple may fall
    uint8_t free_in_row[FIELD_MAX_ROWS];
    uint8_t cells[OUTSIDE + 1];
} Field;

// The spot next to this one: over the edge, that is the far side or OUTSIDE.
inline Spot field_neighbor(const Field *field, Spot spot, uint8_t direction) {
    switch (direction) {
    case RIGHT:
        if (SPOT_X(spot) != (uint8_t)(field->columns - 1)) {
            return spot + 1;
        }
        return field->is_walled ? OUTSIDE : (Spot)(spot - SPOT_X(spot));
    case LEFT:
        if (SPOT_X(spot) != 0) {
            return spot - 1;
        }
        return field->is_walled ? OUTSIDE : (Spot)(spot + field->columns - 1);
    case UP:
        if (spot >= STRIDE) {
            return spot - STRIDE;
        }
        return field->is_walled ? OUTSIDE : SPOT(spot, field->rows - 1);
    default:
        if (SPOT_Y(spot) != (uint8_t)(field->rows - 1)) {
            return spot + STRIDE;
        }
        return field->is_walled ? OUTSIDE : SPOT_X(spot);
    }
}

// The same, not inlined: where speed matters little, a cartridge has room for only one copy.
Spot field_step(const Field *field, Spot spot, uint8_t direction);

// The Manhattan distance, which allows for an edge that wraps but not for walls or warps.
uint8_t field_distance(const Field *field, Spot from, Spot to);

// Every cell that becomes free, or stops being so, must be counted.
inline void field_release(Field *field, Spot spot) {
    field->cells[spot] = CELL_FREE;
    field->free_in_row[SPOT_Y(spot)]++;
    field->free_cells++;
}

inline void field_claim(Field *field, Spot spot) {
    field->free_in_row[SPOT_Y(spot)]--;
    field->free_cells--;
}

// Makes a field of zeros an open one, ready for play.
void field_open(Field *field, uint8_t columns, uint8_t rows);

// Leaves the cells to the caller, who sweeps the field before play.
void field_set_size(Field *field, uint8_t columns, uint8_t rows);

// Takes away the snakes and all that fell at random, and counts the free cells.
void field_sweep(Field *field);

// A free cell, each equally likely, or OUTSIDE if there is none.
Spot field_pick(const Field *field, Random *random);

// Puts something on such a cell, and returns where.
Spot field_drop(Field *field, Random *random, uint8_t cell);

#endif
