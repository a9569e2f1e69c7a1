#include "games/nibbles/field.h"

extern inline Spot field_neighbor(const Field *field, Spot spot, uint8_t direction);

void field_sweep(Field *field) {
    for (uint8_t y = 0; y < field->rows; y++) {
        uint8_t *cell = &field->cells[SPOT(0, y)];
        uint8_t free_cells = 0;
        for (uint8_t left = field->columns; left > 0; left--, cell++) {
            if (*cell != CELL_WALL && *cell != CELL_SEALED) {
                *cell = CELL_FREE;
                free_cells++;
            }
        }
        field->free_in_row[y] = free_cells;
    }
    field->cells[OUTSIDE] = CELL_WALL;
}

static uint8_t cell_of_ground(const Field *field, uint8_t ground) {
    if (ground == GROUND_WALL) {
        return CELL_WALL;
    }
    bool is_sealed = ground == GROUND_SEALED || (ground == GROUND_ACROSS_EDGE && field->is_walled);
    return is_sealed ? CELL_SEALED : CELL_FREE;
}

void field_build(Field *field, const Level *level) {
    field->columns = level->columns;
    field->rows = level->rows;
    const uint8_t *run = level->runs;
    uint8_t left_in_run = 0;
    uint8_t kind = CELL_FREE;
    for (uint8_t y = 0; y < field->rows; y++) {
        uint8_t *cell = &field->cells[SPOT(0, y)];
        for (uint8_t left = field->columns; left > 0; left--, left_in_run--) {
            if (left_in_run == 0) {
                kind = cell_of_ground(field, *run & RUN_GROUND);
                left_in_run = (uint8_t)((*run++ & RUN_LENGTH) + 1);
            }
            *cell++ = kind;
        }
    }
}

// Trying random cells until one is free could take for ever on a crowded field. Instead we draw the
// number of a free cell, and the counts lead to its row.
Spot field_drop(Field *field, Random *random, uint8_t cell) {
    uint8_t *free_in_row = field->free_in_row;
    uint16_t free_cells = 0;
    for (uint8_t left = field->rows; left > 0; left--) {
        free_cells += *free_in_row++;
    }
    if (free_cells == 0) {
        return OUTSIDE;
    }
    uint16_t chosen = random_below(random, free_cells);
    for (free_in_row = field->free_in_row; chosen >= *free_in_row; free_in_row++) {
        chosen -= *free_in_row;
    }
    --*free_in_row;
    uint8_t *place = &field->cells[SPOT(0, (uint8_t)(free_in_row - field->free_in_row))];
    for (uint8_t to_skip = (uint8_t)chosen; *place != CELL_FREE || to_skip-- > 0;) {
        place++;
    }
    *place = cell;
    return (Spot)(place - field->cells);
}
