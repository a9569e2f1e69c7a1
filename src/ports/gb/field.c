// A field of cells, drawn into the screen's bitmap: 4x4 pixels a cell if that fits, or else 2x2.
#include <string.h>

#include "ports/gb/hardware.h"
#include "ports/gb/screen.h"
#include "ports/tiles/edges.h"
#include "shell/shell.h"

enum { FIELD_TOP = 8, FIELD_HEIGHT = SCREEN_HEIGHT - FIELD_TOP };

enum { CELLS_AT_ONCE = 4 };

// The field, with its edge as one more cell on every side: where each column and row of cells is.
enum { MOST_COLUMNS = SCREEN_WIDTH / 2, MOST_ROWS = FIELD_HEIGHT / 2 };
static uint8_t column_x[MOST_COLUMNS + 2], row_y[MOST_ROWS + 2];
static uint8_t cell_size;
static const CellArt *cells;

static void spread(uint8_t *places, uint8_t count, uint8_t room, uint8_t margin) {
    uint8_t place = (uint8_t)(room - count * cell_size) / 2 & (uint8_t)-cell_size;
    for (count += 2, place += margin - cell_size; count > 0; count--, place += cell_size) {
        *places++ = place;
    }
}

void field_lay_out(void) {
    bool is_large = shell_view.columns <= SCREEN_WIDTH / 4 && shell_view.rows <= FIELD_HEIGHT / 4;
    cell_size = is_large ? 4 : 2;
    spread(column_x, shell_view.columns, SCREEN_WIDTH, 0);
    spread(row_y, shell_view.rows, FIELD_HEIGHT, FIELD_TOP);
    cells = shell_view.mode->look->cells;
}

// Where the next cell goes, in pixels. As arguments they would cost a third more.
static uint8_t pen_x, pen_y;

static void draw_cell(const CellArt *art) {
    static const uint8_t small_masks[] = {0xC0, 0xC0, 0x30, 0x30, 0x0C, 0x0C, 0x03, 0x03};
    uint8_t *to = screen_rows[pen_y >> 3] + (uint8_t)((pen_x & 0xF8) | (pen_y & 7)) * 2;
    if (cell_size == 4) {
        video_blend(to, art->large, pen_x & 4 ? 0x0F : 0xF0, sizeof art->large);
    } else {
        video_blend(to, art->small, small_masks[pen_x & 7], sizeof art->small);
    }
}

// ## Changes
//
// The view's list stays as it is until the next frame of the shell, so the rest can wait till then.
static const CellChange *next_change;
static bool may_be_covered;
uint8_t field_changes_left;

// Cells under text are left out. They are drawn when the text goes.
static void draw_change(void) {
    pen_x = (column_x + 1)[next_change->x];
    pen_y = (row_y + 1)[next_change->y];
    if (!may_be_covered || screen_letters[pen_y >> 3][pen_x >> 3] == LETTER_NONE) {
        draw_cell(&cells[next_change->kind]);
    }
    next_change++;
    field_changes_left--;
}

void field_draw_changes(bool has_panel) {
    next_change = shell_view.cells;
    field_changes_left = shell_view.cell_count;
    may_be_covered = has_panel;
    for (uint8_t left = CELLS_AT_ONCE; left > 0 && field_changes_left > 0; left--) {
        draw_change();
    }
}

void field_finish_changes(void) {
    while (field_changes_left > 0) {
        draw_change();
    }
}

// ## Whole rows
static void draw_cell_row(uint8_t row, const bool *is_wiped) {
    enum { KIND_EDGE = 0xFF };
    static uint8_t kinds[MOST_COLUMNS + 2];
    uint8_t count = shell_view.columns + 2;
    memset(kinds, KIND_EDGE, count);
    if (row > 0 && row <= shell_view.rows) {
        shell_view.mode->show_row(shell_view.state, row - 1, kinds + 1);
    }
    for (uint8_t column = 0; column < count; column++) {
        uint8_t kind = kinds[column];
        if (kind != 0) {
            pen_x = column_x[column];
            if (pen_x < SCREEN_WIDTH && is_wiped[pen_x >> 3]) {
                draw_cell(kind == KIND_EDGE ? &edges[shell_view.edge] : &cells[kind]);
            }
        }
    }
}

void field_draw_row(uint8_t tile_row, const bool *is_wiped) {
    for (uint8_t row = 0; row < (uint8_t)(shell_view.rows + 2); row++) {
        pen_y = row_y[row];
        if (pen_y >> 3 == tile_row) {
            draw_cell_row(row, is_wiped);
        }
    }
}
