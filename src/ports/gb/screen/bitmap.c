// A field too large for a tile a cell is drawn into a bitmap, at 4x4 or 2x2 pixels a cell.
#include <string.h>

#include "ports/gb/hardware.h"
#include "ports/gb/screen/scenery.h"
#include "ports/gb/screen/tilemap.h"
#include "shell/shell.h"
#include "tiles/board.h"

// Where the next cell goes, in pixels. As arguments these would cost a third more.
static uint8_t pen_x, pen_y;

static void draw_cell(uint8_t art) {
    static const uint8_t small_masks[] = {0xC0, 0xC0, 0x30, 0x30, 0x0C, 0x0C, 0x03, 0x03};
    static const CellArt *cell;
    cell = &cell_art[art];
    uint8_t *to = bitmap_rows[pen_y >> 3] + (uint8_t)((pen_x & 0xF8) | (pen_y & 7)) * 2;
    if (cell_size == 4) {
        video_blend(to, cell->medium, pen_x & 4 ? 0x0F : 0xF0, sizeof cell->medium / 2);
    } else {
        video_blend(to, cell->small, small_masks[pen_x & 7], sizeof cell->small / 2);
    }
}

// Cells under text are left out. They are drawn when the text goes.
void bitmap_draw_change(const CellChange *change) {
    pen_x = (uint8_t)(change->x * 2);
    pen_y = (uint8_t)(change->y * 2);
    if (cell_size == 4) {
        pen_x += pen_x;
        pen_y += pen_y;
    }
    pen_x += field_left;
    pen_y += field_top;
    if (shown_letters[pen_y >> 3][pen_x >> 3] == LETTER_NONE) {
        uint8_t kind = change->kind;
        draw_cell(ART_OF_KIND(kind));
    }
}

// Draws the cells of a row from pixel `left` up to `right`.
static uint8_t left, right;

static const uint8_t *skip_empty(const uint8_t *kind) {
    while (*kind == KIND_EMPTY) {
        kind++;
    }
    return kind;
}

// The field's edge is one more cell on every side, so this row's number is one too high.
static void draw_cell_row(uint8_t row) {
    static uint8_t kinds[SCREEN_WIDTH / 2 + 2];
    static const uint8_t *kind, *last;
    uint8_t edge = shell.view.edge == EDGE_SOLID ? KIND_WALL : CELL_WRAPPING_EDGE;
    last = &kinds[shell.view.columns + 1];
    memset(kinds, edge, shell.view.columns + 2U);
    if (row > 0 && row <= shell.view.rows) {
        shell.view.mode->show_row(shell.view.state, row - 1, kinds + 1);
    }
    for (kind = kinds;; kind = skip_empty(kind + 1)) {
        pen_x = (uint8_t)((uint8_t)(kind - kinds - 1) * 2);
        pen_x = (uint8_t)(field_left + (cell_size == 4 ? 2 * pen_x : pen_x));
        if (pen_x >= left && pen_x < right) {
            draw_cell(ART_OF_KIND(*kind));
        }
        if (kind == last) {
            return;
        }
    }
}

void bitmap_draw(uint8_t x, uint8_t y, uint8_t count) {
    tilemap_wipe(x, y, count);
    left = (uint8_t)(x * 8);
    right = (uint8_t)(left + count * 8);
    for (pen_y = (uint8_t)(y * 8); pen_y >> 3 == y; pen_y += cell_size) {
        uint8_t row = (uint8_t)(pen_y + cell_size - field_top) >> (cell_size == 4 ? 2 : 1);
        if ((uint8_t)(pen_y + cell_size) >= field_top && row <= shell.view.rows + 1) {
            draw_cell_row(row);
        }
    }
}
