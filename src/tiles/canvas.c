#include "tiles/canvas.h"

#include "core/game.h"
#include "tiles/tiles.h"

enum { DOTS = 2, TILE = 8 * DOTS, FIELD_HEIGHT = CANVAS_HEIGHT - FIELD_TOP * DOTS };

_Static_assert(FIELD_MAX_COLUMNS * 2 <= CANVAS_WIDTH && FIELD_MAX_ROWS * 2 <= FIELD_HEIGHT,
               "the largest field must fit the picture");

static uint32_t color_of(uint32_t packed) {
    uint32_t color = 0xFF000000;
    for (uint32_t channel = 0; channel < 3; channel++) {
        uint32_t level = packed >> (5 * channel) & 31;
        color |= (level << 3 | level >> 2) << (8 * channel);
    }
    return color;
}

static void fill_square(Canvas *canvas, int32_t left, int32_t top, int32_t size, uint32_t color) {
    for (int32_t y = top < 0 ? 0 : top; y < top + size && y < CANVAS_HEIGHT; y++) {
        for (int32_t x = left < 0 ? 0 : left; x < left + size && x < CANVAS_WIDTH; x++) {
            canvas->dots[y][x] = color;
        }
    }
}

// ## Stamps
//
// Tiles, shapes and cells all come as rows of two bytes. Shade 0 lets the picture show through.
typedef struct {
    const uint8_t *rows;
    int32_t width, height; // in pixels
    int32_t zoom;          // dots a pixel
    const Palette *palette;
} Stamp;

static void stamp(Canvas *canvas, int32_t left, int32_t top, Stamp what) {
    uint32_t colors[4];
    for (uint8_t shade = 0; shade < 4; shade++) {
        colors[shade] = color_of(what.palette->colors[shade]);
    }
    const uint8_t *row = what.rows;
    for (int32_t y = 0; y < what.height; y++, row += 2) {
        for (int32_t x = 0; (row[0] | row[1]) != 0 && x < what.width; x++) {
            int32_t shade = (row[0] >> (7 - x) & 1) | (row[1] >> (7 - x) & 1) << 1;
            if (shade != 0) {
                fill_square(canvas, left + x * what.zoom, top + y * what.zoom, what.zoom,
                            colors[shade]);
            }
        }
    }
}

static void put_tile(Canvas *canvas, const View *view, int32_t x, int32_t y, const uint8_t *tile,
                     const Palette *palette) {
    fill_square(canvas, x * TILE, y * TILE, TILE, color_of(view->game->art->palettes->colors[0]));
    stamp(canvas, x * TILE, y * TILE, (Stamp){tile, 8, 8, DOTS, palette});
}

// ## The field
static void paint_backdrop(Canvas *canvas, const View *view) {
    const Picture *picture = view->mode->look->backdrop;
    for (int32_t place = 0; picture != NULL && place < TILE_COLUMNS * TILE_ROWS; place++) {
        put_tile(canvas, view, place % TILE_COLUMNS, place / TILE_COLUMNS,
                 &picture->tiles[(size_t)picture->map[place] * TILE_BYTES],
                 view->game->art->palettes);
    }
}

static void paint_board(Canvas *canvas, const View *view) {
    Board board;
    board_fill(&board, view);
    for (uint8_t y = 1; y < TILE_ROWS; y++) {
        for (uint8_t x = 0; x < TILE_COLUMNS; x++) {
            uint8_t art = *BOARD_AT(board, x, y);
            if (art != BOARD_OUTSIDE && (art != KIND_EMPTY || view->mode->look->shape_count == 0)) {
                put_tile(canvas, view, x, y, cell_art[art].tile,
                         &cell_palettes[cell_art[art].palette]);
            }
        }
    }
}

// Seats that a cartridge lacks get colours that its small cells lack.
static void paint_small_cell(Canvas *canvas, int32_t left, int32_t top, int32_t size, uint8_t art) {
    const CellArt *cell = &cell_art[art];
    const Palette *palette =
        &cell_palettes[art >= CELL_BODIES + 2 * PART_COUNT ? cell->palette : 0];
    stamp(canvas, left, top,
          size == 4 * DOTS ? (Stamp){cell->medium, 4, 4, DOTS, palette}
                           : (Stamp){cell->small, 2, 2, size / 2, palette});
}

static void paint_small_cells(Canvas *canvas, const View *view) {
    int32_t size = 4 * DOTS;
    while (view->columns * size > CANVAS_WIDTH || view->rows * size > FIELD_HEIGHT) {
        size /= 2;
    }
    int32_t left = (CANVAS_WIDTH / size - view->columns) / 2 * size;
    int32_t top = FIELD_TOP * DOTS + (FIELD_HEIGHT / size - view->rows) / 2 * size;
    uint8_t edge = view->edge == EDGE_SOLID ? KIND_WALL : CELL_WRAPPING_EDGE;
    for (int32_t y = -1; y <= view->rows; y++) {
        uint8_t kinds[FIELD_MAX_COLUMNS];
        bool is_edge_row = y < 0 || y == view->rows;
        if (!is_edge_row) {
            view->mode->show_row(view->state, (uint8_t)y, kinds);
        }
        for (int32_t x = -1; x <= view->columns; x++) {
            bool is_edge = is_edge_row || x < 0 || x == view->columns;
            uint8_t art = is_edge ? edge : ART_OF_KIND(kinds[x]);
            if (art != KIND_EMPTY) {
                paint_small_cell(canvas, left + x * size, top + y * size, size, art);
            }
        }
    }
}

// ## What stands in front
static void paint_status(Canvas *canvas, const View *view) {
    for (uint8_t y = 0; y < STATUS_ROWS; y++) {
        uint8_t letters[TILE_COLUMNS] = {LETTER_NONE};
        letters_of_status(view, y, letters);
        for (uint8_t x = 0; x < TILE_COLUMNS; x++) {
            if (letters[x] != LETTER_NONE) {
                uint8_t tile[TILE_BYTES];
                letter_tile(letters[x], tile);
                put_tile(canvas, view, x, y, tile, view->game->art->palettes);
            }
        }
    }
}

static void paint_sprite(Canvas *canvas, const View *view, const Sprite *sprite) {
    const Shape *shape = &view->mode->look->shapes[sprite->shape];
    const uint8_t *strip = shape->tiles;
    for (int32_t x = 0; x < shape->width; x += 8, strip += (size_t)(shape->height + 15) / 16 * 32) {
        stamp(canvas, (sprite->x - SPRITE_LEFT + x) * DOTS, (sprite->y - SPRITE_TOP) * DOTS,
              (Stamp){strip, 8, shape->height, DOTS, &view->game->art->palettes[shape->palette]});
    }
}

void canvas_paint(Canvas *canvas, const View *view) {
    fill_square(canvas, 0, 0, CANVAS_WIDTH, color_of(view->game->art->palettes->colors[0]));
    paint_backdrop(canvas, view);
    if (view->columns > 0) {
        (FITS_BOARD(view) ? paint_board : paint_small_cells)(canvas, view);
    }
    paint_status(canvas, view);
    for (uint8_t i = MAX_SPRITES; i-- > 0;) {
        if (view->sprites[i].y != 0) {
            paint_sprite(canvas, view, &view->sprites[i]);
        }
    }
}
