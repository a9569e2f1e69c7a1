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
#define SPOT_Y(spot) ((uint8_t)((spot) / STRIDE))

// One extra cell of wall stands for everything beyond a solid edge.
enum { OUTSIDE = STRIDE * FIELD_MAX_ROWS };

// A head survives any cell below CELL_WALL. A snake's cell is CELL_SNAKE, plus whose it is, the
// direction in which the head came in, and the one in which it went on.
enum {
    CELL_FREE,
    CELL_APPLE,
    CELL_BONUS,
    CELL_WALL,
    CELL_SEALED, // empty, but out of reach

    CELL_SNAKE = 0x80,
    CELL_SECOND_SNAKE = 0x10,
    CELL_WAY_IN = 0x0C,
    CELL_WAY_OUT = 0x03,
};
enum { WAY_IN_SHIFT = 2 };

typedef struct {
    uint8_t columns, rows;
    bool is_walled;
    uint16_t free_cells;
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

// Gives the field a level's size and walls. Sweep it before play.
void field_build(Field *field, const Level *level);

// Takes the snakes and the fruit away, and counts the free cells.
void field_sweep(Field *field);

// Puts something on a free cell, each equally likely. Returns where, or OUTSIDE if none is free.
Spot field_drop(Field *field, Random *random, uint8_t cell);

#endif
