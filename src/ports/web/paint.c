// Paints the view as a Game Boy Color shows it, but with two dots each way for one of its pixels,
// which makes room for fields that a cartridge cannot hold. A computer can afford to paint it all.
#include "ports/web/paint.h"

#include "ports/tiles/edges.h"
#include "ports/tiles/lettering.h"
#include "ports/web/page.h"
#include "shell/shell.h"

enum { DOTS = 2, WIDTH = SCREEN_WIDTH * DOTS, HEIGHT = SCREEN_HEIGHT * DOTS, TILE = 8 * DOTS };
enum { FIELD_TOP = TILE, FIELD_HEIGHT = HEIGHT - FIELD_TOP };

static uint32_t dots[HEIGHT][WIDTH];

uint32_t paint_color(uint8_t palette, uint8_t shade) {
    uint32_t packed = shell_view.game->art->palettes[palette].colors[shade];
    uint32_t color = 0xFF000000;
    for (uint32_t channel = 0; channel < 3; channel++) {
        uint32_t level = packed >> (5 * channel) & 31;
        color |= (level << 3 | level >> 2) << (8 * channel);
    }
    return color;
}

// ## Stamps
//
// Tiles, shapes and cells all come as rows of two bytes.
typedef struct {
    const uint8_t *rows;
    int width, height; // in pixels
    int zoom;          // dots a pixel
    uint8_t palette;
    bool is_see_through; // where its shade is 0
} Stamp;

static void fill_square(int left, int top, int size, uint32_t color) {
    for (int y = top < 0 ? 0 : top; y < top + size && y < HEIGHT; y++) {
        for (int x = left < 0 ? 0 : left; x < left + size && x < WIDTH; x++) {
            dots[y][x] = color;
        }
    }
}

static void stamp(int left, int top, Stamp what) {
    uint32_t colors[4];
    for (uint8_t shade = 0; shade < 4; shade++) {
        colors[shade] = paint_color(what.palette, shade);
    }
    for (int y = 0; y < what.height; y++) {
        const uint8_t *row = &what.rows[2 * y];
        for (int x = 0; x < what.width; x++) {
            int shade = (row[0] >> (7 - x) & 1) | (row[1] >> (7 - x) & 1) << 1;
            if (shade != 0 || !what.is_see_through) {
                fill_square(left + x * what.zoom, top + y * what.zoom, what.zoom, colors[shade]);
            }
        }
    }
}

// ## Scenery and text
static void paint_picture(const Picture *picture) {
    for (int place = 0; picture != NULL && place < picture->columns * picture->rows; place++) {
        const uint8_t *tile = &picture->tiles[picture->map[place] * TILE_BYTES];
        stamp(place % picture->columns * TILE, place / picture->columns * TILE,
              (Stamp){tile, 8, 8, DOTS, picture->palettes[place], false});
    }
}

static void paint_letters(const Panel *panel) {
    for (uint8_t row = 0; row < TILE_ROWS; row++) {
        uint8_t letters[TILE_COLUMNS];
        lettering_row(&shell_view, panel, row, letters);
        for (int column = 0; column < TILE_COLUMNS; column++) {
            if (letters[column] != LETTER_NONE) {
                uint8_t tile[TILE_BYTES];
                lettering_tile(letters[column], tile);
                stamp(column * TILE, row * TILE, (Stamp){tile, 8, 8, DOTS, 0, false});
            }
        }
    }
}

// ## The field
_Static_assert(FIELD_MAX_COLUMNS * 2 <= WIDTH && FIELD_MAX_ROWS * 2 <= FIELD_HEIGHT,
               "the largest field must fit the canvas");

static bool field_fits(int cell_size, int margin) {
    return (shell_view.columns + margin) * cell_size <= WIDTH &&
           (shell_view.rows + margin) * cell_size <= FIELD_HEIGHT;
}

// In dots. Cells grow beyond the cartridge's only if the edge stays in sight.
static int choose_cell_size(void) {
    return field_fits(16, 2) ? 16 : field_fits(8, 0) ? 8 : field_fits(4, 0) ? 4 : 2;
}

static void paint_cell(int left, int top, int size, const CellArt *art) {
    stamp(left, top,
          size >= 4 ? (Stamp){art->large, 4, 4, size / 4, 0, false}
                    : (Stamp){art->small, 2, 2, 1, 0, false});
}

static void paint_field(void) {
    const Mode *mode = shell_view.mode;
    int columns = shell_view.columns;
    int rows = shell_view.rows;
    int size = choose_cell_size();
    int left = (WIDTH - columns * size) / 2 & -DOTS;
    int top = FIELD_TOP + ((FIELD_HEIGHT - rows * size) / 2 & -DOTS);
    for (int y = -1; y <= rows; y++) {
        uint8_t kinds[FIELD_MAX_COLUMNS];
        bool is_edge_row = y < 0 || y == rows;
        if (!is_edge_row) {
            mode->show_row(shell_view.state, (uint8_t)y, kinds);
        }
        for (int x = -1; x <= columns; x++) {
            if (is_edge_row || x < 0 || x == columns) {
                paint_cell(left + x * size, top + y * size, size, &edges[shell_view.edge]);
            } else if (kinds[x] != 0) {
                paint_cell(left + x * size, top + y * size, size, &mode->look->cells[kinds[x]]);
            }
        }
    }
}

// ## What stands in front
static void paint_sprites(const Panel *panel) {
    const Look *look = shell_view.mode->look;
    for (uint8_t i = 0; i < look->shape_count; i++) {
        const Sprite *sprite = &shell_view.sprites[i];
        const Shape *shape = &look->shapes[i];
        if (sprite->y != 0 && !lettering_covers(panel, sprite, shape)) {
            stamp((sprite->x - SPRITE_LEFT) * DOTS, (sprite->y - SPRITE_TOP) * DOTS,
                  (Stamp){shape->tiles, shape->width, shape->height, DOTS, shape->palette, true});
        }
    }
}

static void paint_count(void) {
    uint8_t rows[2 * sizeof *large_digits];
    for (size_t i = 0; i < sizeof rows; i++) {
        rows[i] = large_digits[shell_view.count][i / 2];
    }
    stamp(COUNT_LEFT * DOTS, COUNT_TOP * DOTS, (Stamp){rows, 8, 16, 2 * DOTS, 0, true});
}

const void *web_paint(void) {
    bool is_play = shell_view.scene == SCENE_PLAY;
    Panel panel;
    lettering_lay_out(&shell_view, &panel);
    fill_square(0, 0, WIDTH, paint_color(0, 0));
    paint_picture(is_play ? shell_view.mode->look->backdrop : shell_view.game->art->title);
    if (is_play && shell_view.columns > 0) {
        paint_field();
    }
    paint_letters(&panel);
    if (is_play) {
        paint_sprites(&panel);
    }
    if (is_play && shell_view.count > 0 && shell_view.line_count == 0) {
        paint_count();
    }
    return dots;
}
