// A field too large for a tile a cell is drawn into a bitmap, at 4x4 or 2x2 pixels a cell.
#include "ports/gb/hardware.h"
#include "ports/gb/screen/scenery.h"
#include "ports/gb/screen/tilemap.h"
#include "ports/tiles/board.h"
#include "shell/shell.h"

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

// The field's edge is one more cell on every side, so this row's number is one too high.
static void draw_cell_row(uint8_t row, const bool *is_marked) {
    static uint8_t kinds[SCREEN_WIDTH / 2 + 2];
    uint8_t count = shell_view.columns + 2;
    uint8_t edge = shell_view.edge == EDGE_SOLID ? KIND_WALL : CELL_WRAPPING_EDGE;
    if (row > 0 && row <= shell_view.rows) {
        shell_view.mode->show_row(shell_view.state, row - 1, kinds + 1);
        kinds[0] = kinds[count - 1] = edge;
    } else {
        letters_fill(kinds, edge, count);
    }
    pen_x = field_left - cell_size;
    for (const uint8_t *kind = kinds; count > 0; count--, kind++, pen_x += cell_size) {
        if (*kind != KIND_EMPTY && pen_x < SCREEN_WIDTH && is_marked[pen_x >> 3]) {
            draw_cell(ART_OF_KIND(*kind));
        }
    }
}

void bitmap_draw_row(uint8_t y, const bool *is_marked) {
    for (uint8_t x = 0; x < TILE_COLUMNS; x++) {
        if (is_marked[x]) {
            tilemap_wipe(x, y);
        }
    }
    for (pen_y = (uint8_t)(y * 8); pen_y >> 3 == y; pen_y += cell_size) {
        uint8_t row = (uint8_t)(pen_y + cell_size - field_top) >> (cell_size == 4 ? 2 : 1);
        if ((uint8_t)(pen_y + cell_size) >= field_top && row <= shell_view.rows + 1) {
            draw_cell_row(row, is_marked);
        }
    }
}
