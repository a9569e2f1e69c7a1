// A game in a terminal: a field of square cells, or sprites on a court, as large as the window
// allows.
#include <stdio.h>
#include <string.h>

#include "ports/terminal/draw.h"
#include "ports/terminal/options.h"
#include "ports/terminal/palette.h"
#include "ports/terminal/text.h"
#include "ports/terminal/tty.h"
#include "shell/shell.h"

static Style pen;

// Around a field stand its edge, the status above and the hints below. In the lowest window, the
// hints take the place of the bottom edge.
enum { ROWS_AROUND_FIELD = 4, LEAST_STATUS_WIDTH = 22 };

static Box area;

Box game_area(void) {
    return area;
}

Box game_least_size(void) {
    return (Box){0, 0, shell_view.columns + 2, (shell_view.rows + 1) / 2 + ROWS_AROUND_FIELD - 1};
}

static int32_t smaller(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static void paint_count(int32_t size) {
    if (shell_view.count > 0 && shell_view.line_count == 0) {
        int32_t top = (area.y + area.height / 3 - 5 * size / 2) & ~1;
        Box point = {area.x + (area.width - 3 * size) / 2, top, size, size};
        if (shell_view.columns == 0) {
            canvas_fill((Box){point.x - size, top - size / 2, 5 * size, 6 * size},
                        (Dot){INK_NONE, 0});
        }
        canvas_digit(point, shell_view.count, INK_PLAIN);
    }
}

static void draw_status(int32_t row) {
    int32_t width = area.width > LEAST_STATUS_WIDTH ? area.width : LEAST_STATUS_WIDTH;
    int32_t left = area.x + (area.width - width) / 2;
    bool is_for_two = shell_view.mode->sides == SIDES;
    for (uint8_t side = 0; side < SIDES; side++) {
        const char *text = shell_view.status[side].chars;
        pen = palette_style(!is_for_two ? INK_PLAIN : side == 0 ? INK_P1 : INK_P2, INK_NONE);
        pen.flags = STYLE_BOLD;
        text_draw(side == 0 ? left : left + width - text_width(text), row, text, width, pen);
    }
}

// ## A field
static void paint_cells(int32_t width, int32_t height) {
    static char marks[FIELD_MAX_COLUMNS * FIELD_MAX_ROWS];
    const View *view = &shell_view;
    bool has_marks = shell_settings.port[TERMINAL_DEBUG] && view->mode->annotate != NULL;
    if (has_marks) {
        memset(marks, 0, sizeof marks);
        view->mode->annotate(view->state, marks);
    }
    for (uint8_t y = 0; y < view->rows; y++) {
        uint8_t kinds[FIELD_MAX_COLUMNS];
        view->mode->show_row(view->state, y, kinds);
        for (uint8_t x = 0; x < view->columns; x++) {
            if (kinds[x] != 0) {
                const CellArt *cell = &view->mode->look->cells[kinds[x]];
                char mark = has_marks ? marks[y * view->columns + x] : 0;
                canvas_fill((Box){area.x + x * width, area.y + y * height, width, height},
                            (Dot){cell->ink, mark != 0 ? mark : cell->letter});
            }
        }
    }
}

// An edge that wraps is only dotted.
static void draw_open_edge(void) {
    const char *dot = text_has_unicode() ? "·" : ".";
    int32_t top = area.y / 2 - 1;
    int32_t bottom = (area.y + area.height + 1) / 2;
    pen = palette_style(INK_DIM, INK_NONE);
    for (int32_t y = top; y <= bottom; y++) {
        for (int32_t x = 0; x < area.width + 2; x += y == top || y == bottom ? 1 : area.width + 1) {
            text_draw(area.x - 1 + x, y, dot, 1, pen);
        }
    }
}

static void draw_field(void) {
    const View *view = &shell_view;
    bool has_letters = !text_has_unicode() || shell_settings.port[TERMINAL_DEBUG];
    int32_t tallest = 2 * (tty_features.height - ROWS_AROUND_FIELD) / view->rows;
    tallest = tallest > 0 ? tallest : 1;
    int32_t width = has_letters ? 1 : smaller((tty_features.width - 2) / view->columns, tallest);
    int32_t height = has_letters ? smaller(2, tallest) : width;
    area = (Box){0, 0, view->columns * width, view->rows * height};
    area.x = (tty_features.width - area.width) / 2;
    area.y = 2 * (2 + (tty_features.height - ROWS_AROUND_FIELD - (area.height + 1) / 2) / 2);

    if (view->edge == EDGE_SOLID) {
        int32_t above = has_letters ? 2 : 1;
        int32_t below = has_letters ? 2 + area.height % 2 : 1;
        canvas_fill((Box){area.x - 1, area.y - above, area.width + 2, above + area.height + below},
                    (Dot){INK_DIM, '#'});
        canvas_fill(area, (Dot){INK_NONE, 0});
    }
    paint_cells(width, height);
    paint_count(has_letters ? 2 : area.height < 24 ? 1 : 1 + width);
    canvas_end(has_letters ? CANVAS_HALF_LETTERS : CANVAS_SHAPES);
    if (view->edge == EDGE_WRAPS) {
        draw_open_edge();
    }
    draw_status(area.y / 2 - 2);
}

// ## A court
static int32_t scale(int32_t pixels, int32_t dots, int32_t of_pixels) {
    return ((pixels + of_pixels) * dots + of_pixels / 2) / of_pixels - dots;
}

// A thing keeps its size in dots wherever it is, or it would seem to wobble.
static void paint_pixels(Box pixels, Dot dot) {
    Box box = {scale(pixels.x, area.width, SCREEN_WIDTH),
               scale(pixels.y, area.height, SCREEN_HEIGHT),
               scale(pixels.width, area.width, SCREEN_WIDTH),
               scale(pixels.height, area.height, SCREEN_HEIGHT)};
    int32_t right = smaller(box.x + (box.width > 0 ? box.width : 1), area.width);
    int32_t bottom = smaller(box.y + (box.height > 0 ? box.height : 1), area.height);
    box.x = box.x > 0 ? box.x : 0;
    box.y = box.y > 0 ? box.y : 0;
    canvas_fill((Box){area.x + box.x, area.y + box.y, right - box.x, bottom - box.y}, dot);
}

static void paint_stripe(const Stripe *stripe) {
    Dot dot = {INK_DIM, stripe->width < stripe->height ? '|' : '='};
    paint_pixels((Box){stripe->x, stripe->y, stripe->width, stripe->height}, dot);
    for (int32_t y = 0; stripe->dashed && y < area.height; y += 4) {
        int32_t x = area.x + scale(stripe->x, area.width, SCREEN_WIDTH);
        canvas_fill((Box){x, area.y + y, area.width / 40 + 1, 2}, (Dot){INK_NONE, 0});
    }
}

static void paint_scores(int32_t size) {
    for (uint8_t side = 0; side < SIDES; side++) {
        const Text *score = &shell_view.status[side];
        int32_t middle = area.x + area.width / 2;
        int32_t x = side == 0 ? middle - (4 * score->length + 2) * size : middle + 3 * size + 1;
        for (uint8_t i = 0; i < score->length; i++, x += 4 * size) {
            canvas_digit((Box){x, area.y + 4, size, size}, (uint8_t)(score->chars[i] - '0') % 10,
                         INK_DIM);
        }
    }
}

// The court is drawn wider than a Game Boy's screen, since windows are.
static void draw_court(void) {
    const Look *look = shell_view.mode->look;
    area.height = smaller(tty_features.height - 1, tty_features.width / 2) * 2;
    area.width = smaller(tty_features.width, area.height * 7 / 4);
    area.x = (tty_features.width - area.width) / 2;
    area.y = (tty_features.height - 1 - area.height / 2) / 2 * 2;
    int32_t size = area.width < 60 ? 1 : (area.width + 20) / 40;
    for (uint8_t i = 0; i < look->stripe_count; i++) {
        paint_stripe(&look->stripes[i]);
    }
    if (look->large_status) {
        paint_scores(size);
    }
    paint_count(size);
    for (uint8_t i = 0; i < look->shape_count; i++) {
        const Sprite *sprite = &shell_view.sprites[i];
        const Shape *shape = &look->shapes[i];
        if (sprite->y != 0) {
            paint_pixels(
                (Box){sprite->x - SPRITE_LEFT, sprite->y - SPRITE_TOP, shape->width, shape->height},
                (Dot){shape->ink, shape->letter});
        }
    }
    canvas_end(text_has_unicode() ? CANVAS_BLOCKS : CANVAS_LETTERS);
    if (!look->large_status) {
        draw_status(area.y / 2);
    }
}

void game_draw(void) {
    canvas_begin();
    (shell_view.columns > 0 ? draw_field : draw_court)();
}
