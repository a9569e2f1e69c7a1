// A field of cells, drawn into the screen's bitmap: 4x4 pixels a cell if that fits, or else 2x2.
#include "ports/gb/hardware.h"
#include "ports/gb/screen.h"
#include "shell/shell.h"

enum { FIELD_TOP = 8, FIELD_HEIGHT = SCREEN_HEIGHT - FIELD_TOP, WIDEST_ROW = SCREEN_WIDTH / 2 };

// Around a field that leaves room for it: a wall, or dots where the edge wraps.
static const CellArt edges[] = {
    [EDGE_WRAPS] = {.large = {0, 0, 0x66, 0, 0x66, 0, 0, 0}, .small = {0xAA, 0, 0x55, 0}},
    [EDGE_SOLID] = {.large = {0xFF, 0, 0xFF, 0, 0xFF, 0, 0xFF, 0}, .small = {0xFF, 0, 0xFF, 0}},
};

static uint8_t cell_size, left, top; // in pixels
static const CellArt *cells;

void field_lay_out(void) {
    uint8_t columns = shell_view.columns;
    uint8_t rows = shell_view.rows;
    cell_size = columns <= SCREEN_WIDTH / 4 && rows <= FIELD_HEIGHT / 4 ? 4 : 2;
    uint8_t whole_cells = (uint8_t)-cell_size;
    left = (uint8_t)(SCREEN_WIDTH - columns * cell_size) / 2 & whole_cells;
    top = (uint8_t)(FIELD_TOP + ((uint8_t)(FIELD_HEIGHT - rows * cell_size) / 2 & whole_cells));
    cells = shell_view.mode->look->cells;
}

static void draw_cell(uint8_t x, uint8_t y, const CellArt *art) {
    static const uint8_t small_masks[] = {0xC0, 0x30, 0x0C, 0x03};
    uint8_t *to = screen_rows[y / 8] + (uint16_t)(x & 0xF8) * 2 + (uint8_t)((y & 7) * 2);
    if (cell_size == 4) {
        video_blend(to, art->large, x & 4 ? 0x0F : 0xF0, sizeof art->large);
    } else {
        video_blend(to, art->small, small_masks[(x & 7) / 2], sizeof art->small);
    }
}

static uint8_t pixels(uint8_t cell_count) {
    return (uint8_t)(cell_size == 4 ? cell_count * 4 : cell_count * 2);
}

// Cells under text are left out. They are drawn when the text goes.
void field_draw_changes(void) {
    const CellChange *change = shell_view.cells;
    for (uint8_t count = shell_view.cell_count; count > 0; count--, change++) {
        uint8_t x = left + pixels(change->x);
        uint8_t y = top + pixels(change->y);
        if (!screen_has_work || screen_letters[y / 8][x / 8] == LETTER_NONE) {
            draw_cell(x, y, &cells[change->kind]);
        }
    }
}

// The edge counts as one more cell on every side.
static void draw_cell_row(uint8_t y, const bool *is_wiped) {
    static uint8_t kinds[WIDEST_ROW];
    const CellArt *edge = &edges[shell_view.edge];
    uint8_t row = (uint8_t)(y + cell_size - top) / cell_size - 1;
    bool is_edge = row >= shell_view.rows;
    if (!is_edge) {
        shell_view.mode->show_row(shell_view.state, row, kinds);
    }
    uint8_t x = left;
    const uint8_t *kind = kinds;
    for (uint8_t count = shell_view.columns; count > 0; count--, kind++, x += cell_size) {
        if ((is_edge || *kind != 0) && is_wiped[x / 8]) {
            draw_cell(x, y, is_edge ? edge : &cells[*kind]);
        }
    }
    if (x < SCREEN_WIDTH && is_wiped[x / 8]) {
        draw_cell(x, y, edge);
    }
    if (left > 0 && is_wiped[(left - 1) / 8]) {
        draw_cell(left - cell_size, y, edge);
    }
}

void field_draw_row(uint8_t row, const bool *is_wiped) {
    uint8_t bottom = top + pixels(shell_view.rows);
    for (uint8_t y = (uint8_t)(row * 8); y / 8 == row; y += cell_size) {
        if (y + cell_size >= top && y <= bottom) {
            draw_cell_row(y, is_wiped);
        }
    }
}
