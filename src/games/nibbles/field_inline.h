// What every move does to the field, inline, in the way that is quickest on each machine.
// `field_neighbor` gives what `field_step` does; a cartridge has room for only a few copies of it.
#ifndef GAMES_NIBBLES_FIELD_INLINE_H
#define GAMES_NIBBLES_FIELD_INLINE_H

#include "games/nibbles/field.h"

inline CellIndex field_neighbor_by_cases(const Field *field, CellIndex index, uint8_t direction) {
    switch (direction) {
    case RIGHT:
        if (X_OF(index) != (uint8_t)(field->columns - 1)) {
            return index + 1;
        }
        return field->is_walled ? OUTSIDE : (CellIndex)(index - X_OF(index));
    case LEFT:
        if (X_OF(index) != 0) {
            return index - 1;
        }
        return field->is_walled ? OUTSIDE : (CellIndex)(index + field->columns - 1);
    case UP:
        if (index >= STRIDE) {
            return index - STRIDE;
        }
        return field->is_walled ? OUTSIDE : INDEX_AT(index, field->rows - 1);
    default:
        if (Y_OF(index) != (uint8_t)(field->rows - 1)) {
            return index + STRIDE;
        }
        return field->is_walled ? OUTSIDE : X_OF(index);
    }
}

#if HAS_PACKED_ROWS
// Any index past the last row finds the wall of OUTSIDE.
inline size_t field_offset(const Field *field, CellIndex index) {
    size_t columns = field->columns;
    size_t offset = index / STRIDE * columns + index % STRIDE;
    return offset < field->rows * columns ? offset : field->rows * columns;
}
#define CELL(field, index) ((field)->cells[field_offset(field, index)])
#define ROW_BYTES(field) ((field)->columns)

// A processor cannot predict a learner's direction, so away from the edge this does not branch on
// it.
inline CellIndex field_neighbor(const Field *field, CellIndex index, uint8_t direction) {
    static const int8_t moves[DIRECTIONS][2] = {
        [RIGHT] = {1, 0}, [LEFT] = {-1, 0}, [UP] = {0, -1}, [DOWN] = {0, 1}};
    uint32_t x = (uint32_t)(index % STRIDE + moves[direction][0]);
    uint32_t y = (uint32_t)(index / STRIDE + moves[direction][1]);
    return x < field->columns && y < field->rows ? INDEX_AT(x, y)
                                                 : field_neighbor_by_cases(field, index, direction);
}
#else
#define CELL(field, index) ((field)->cells[index])
#define ROW_BYTES(field) ((void)(field), STRIDE)
#define field_neighbor field_neighbor_by_cases
#endif

// Every cell that becomes free, or stops being so, must be counted.
inline void field_release(Field *field, CellIndex index) {
    CELL(field, index) = CELL_FREE;
    field->free_in_row[Y_OF(index)]++;
    field->free_cells++;
}

inline void field_claim(Field *field, CellIndex index) {
    field->free_in_row[Y_OF(index)]--;
    field->free_cells--;
}

#endif
