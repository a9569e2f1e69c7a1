#include "games/nibbles/field_inline.h"

enum { NONE = DIRECTIONS };

const uint8_t direction_of_arrows[PAD_ARROWS + 1] = {
    NONE, RIGHT, LEFT, NONE, UP, NONE, NONE, NONE, DOWN, NONE, NONE, NONE, NONE, NONE, NONE, NONE,
};

HOT CellIndex field_step(const Field *field, CellIndex index, uint8_t direction) {
    return field_neighbor(field, index, direction);
}

static uint8_t gap(uint8_t from, uint8_t to, uint8_t size, bool is_walled) {
    uint8_t direct = from > to ? from - to : to - from;
    return is_walled || direct <= size / 2 ? direct : size - direct;
}

uint8_t field_distance(const Field *field, CellIndex from, CellIndex to) {
    return gap(X_OF(from), X_OF(to), field->columns, field->is_walled) +
           gap(Y_OF(from), Y_OF(to), field->rows, field->is_walled);
}

// ## Laying it out
void field_set_size(Field *field, uint8_t columns, uint8_t rows) {
    field->columns = columns;
    field->rows = rows;
    CELL(field, OUTSIDE) = CELL_WALL;
}

void field_open(Field *field, uint8_t columns, uint8_t rows) {
    field_set_size(field, columns, rows);
    field->free_cells = (uint16_t)(columns * rows);
    for (uint8_t y = 0; y < rows; y++) {
        field->free_in_row[y] = columns;
    }
}

static uint8_t sweep_row(uint8_t *cell, uint8_t columns) {
    uint8_t free_cells = columns;
    do {
        uint8_t content = *cell;
        if (content == CELL_FREE) {
            continue;
        }
        if (content == CELL_WALL || content == CELL_SEALED || (content & CELL_NO_SPAWN)) {
            *cell = content & CELL_SNAKE ? CELL_NO_SPAWN : content;
            free_cells--;
        } else {
            *cell = CELL_FREE;
        }
    } while (cell++, --columns > 0);
    return free_cells;
}

void field_sweep(Field *field) {
    field->free_cells = 0;
    for (uint8_t y = 0; y < field->rows; y++) {
        field->free_in_row[y] = sweep_row(&CELL(field, INDEX_AT(0, y)), field->columns);
        field->free_cells += field->free_in_row[y];
    }
}

// ## Finding a free cell
//
// Trying random cells until one is free could take for ever on a crowded field. Instead we draw the
// number of a free cell, and the counts lead to its row.
//
// Returns that row, and in the low byte the cell's number within it. The number is counted down a
// byte at a time, which a Game Boy does three times as fast.
static uint16_t skip_rows(const uint8_t *free_in_row, uint16_t number) {
    uint8_t high = (uint8_t)(number >> 8);
    uint8_t low = (uint8_t)number;
    uint8_t y = 0;
    for (; low >= *free_in_row || high-- > 0; y++) {
        low -= *free_in_row++;
    }
    return (uint16_t)(y << 8 | low);
}

static const uint8_t *skip_cells(const uint8_t *cell, uint8_t number) {
    while (*cell != CELL_FREE || number-- > 0) {
        cell++;
    }
    return cell;
}

CellIndex field_pick(const Field *field, Random *random) {
    if (field->free_cells == 0) {
        return OUTSIDE;
    }
    uint16_t found = skip_rows(field->free_in_row, random_below(random, field->free_cells));
    CellIndex first = INDEX_AT(0, found >> 8);
    const uint8_t *row = &CELL(field, first);
    return (CellIndex)(first + (skip_cells(row, (uint8_t)found) - row));
}

CellIndex field_drop(Field *field, Random *random, uint8_t cell) {
    CellIndex index = field_pick(field, random);
    if (index != OUTSIDE) {
        CELL(field, index) = cell;
        field_claim(field, index);
    }
    return index;
}

// For calls that a compiler does not inline. SDCC needs these to come last.
#if HAS_PACKED_ROWS
extern inline size_t field_offset(const Field *field, CellIndex index);
extern inline CellIndex field_neighbor(const Field *field, CellIndex index, uint8_t direction);
#endif
extern inline CellIndex field_neighbor_by_cases(const Field *field, CellIndex index,
                                                uint8_t direction);
extern inline void field_release(Field *field, CellIndex index);
extern inline void field_claim(Field *field, CellIndex index);
