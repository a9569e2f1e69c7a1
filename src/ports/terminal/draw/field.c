#include <string.h>

#include "ports/terminal/draw/draw.h"
#include "shell/shell.h"

enum { LARGEST_CELL = 8 }; // in dots

typedef struct {
    uint8_t kinds[FIELD_MAX_ROWS][FIELD_MAX_COLUMNS];
    char marks[FIELD_MAX_ROWS * FIELD_MAX_COLUMNS];
} Cells;

static const Viewport *const viewport = &terminal.display.viewport;
static Box *const visible = &terminal.display.field_scroll;

static bool shows_marks(void) {
    return option_value(TERMINAL_DEBUG) && shell.view.mode->annotate != NULL;
}

// ## Size and scrolling
//
// A jump costs a whole picture, so the view stays put until the head nears its edge.
static int32_t follow(int32_t start, int32_t length, int32_t total, int32_t low, int32_t high) {
    int32_t margin = MIN(length / 4, (length - (high - low) - 1) / 2);
    if (low < start + margin || high >= start + length - margin) {
        start = (low + high) / 2 - length / 2;
    }
    return CLAMP(start, 0, total - length);
}

// It keeps everyone at this keyboard in sight if it can, and else follows the first of them.
static void scroll(int32_t columns, int32_t rows) {
    Box all = {0};
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        Box head;
        if ((shell.view.people == 0 || (shell.view.people >> seat & 1)) &&
            viewport_locate(seat, &head)) {
            Box both = all.width > 0 ? box_union(all, head) : head;
            all = both.width <= columns - 4 && both.height <= rows - 4 ? both : all;
        }
    }
    all = all.width > 0 ? all : box_centered(*visible, 1, 1);
    *visible = (Box){follow(visible->x, columns, shell.view.columns, all.x, all.x + all.width - 1),
                     follow(visible->y, rows, shell.view.rows, all.y, all.y + all.height - 1),
                     columns, rows};
}

// Letters cannot be enlarged. In a plain look they stand one to a cell, as in the original.
Viewport field_fit(int32_t width, int32_t height) {
    int32_t tall = 2 * height / shell.view.rows;
    int32_t size = CLAMP(MIN(width / shell.view.columns, tall), 1, LARGEST_CELL);
    size = palette_has_color() || size == 1 ? size : size & ~1;
    int32_t across = size;
    if (!text_has_unicode() || shows_marks()) {
        across = size >= 2 && !shell.view.mode->look->is_plain && !shows_marks() ? 2 : 1;
        size = CLAMP(tall, 1, 2);
    }
    scroll(MIN(shell.view.columns, width), MIN(shell.view.rows, 2 * height));
    int32_t half_rows = visible->height * size;
    return (Viewport){{0, 0, visible->width * across, (half_rows + 1) / 2}, *visible, half_rows};
}

// ## Drawing
static void read_cells(Cells *cells) {
    for (int32_t y = visible->y; y < visible->y + visible->height; y++) {
        shell.view.mode->show_row(shell.view.state, (uint8_t)y, cells->kinds[y]);
    }
    if (shows_marks()) {
        memset(cells->marks, 0, sizeof cells->marks);
        shell.view.mode->annotate(shell.view.state, cells->marks);
    }
}

// An odd number of half rows leaves one over, which belongs to the frame.
static Cell cell_at(const Cells *cells, int32_t x, int32_t y) {
    x += visible->x;
    y += visible->y;
    uint8_t beyond = shell.view.edge == EDGE_SOLID && y == shell.view.rows ? KIND_WALL : KIND_EMPTY;
    return (Cell){box_contains(*visible, x, y) ? cells->kinds[y][x] : beyond, x, y};
}

static char mark_of(const Cells *cells, Cell cell) {
    bool has_mark = shows_marks() && cell.y < shell.view.rows;
    return has_mark ? cells->marks[cell.y * shell.view.columns + cell.x] : 0;
}

static Hue dot_at(const Cells *cells, int32_t size, int32_t x, int32_t y) {
    Cell cell = cell_at(cells, x / size, y / size);
    Hue hue = cell.kind == KIND_EMPTY ? HUE_LAWN : cell_dot(cell, size, x % size, y % size);
    if (hue == HUE_LAWN && y / size == visible->height) {
        return HUE_GROUND;
    }
    bool is_chequered = (cell.x + cell.y) % 2 == 1 && !shell.view.mode->look->is_plain;
    return hue == HUE_LAWN && is_chequered ? HUE_CHEQUER : hue;
}

static void draw_dots(const Cells *cells, int32_t size) {
    Box box = viewport->box;
    for (int32_t y = 0; y < box.height; y++) {
        for (int32_t x = 0; x < box.width; x++) {
            blocks_put_dots(box.x + x, box.y + y, dot_at(cells, size, x, 2 * y),
                            dot_at(cells, size, x, 2 * y + 1), true);
        }
    }
    for (int32_t y = 0; y < visible->height; y++) {
        for (int32_t x = 0; x < visible->width; x++) {
            Cell cell = cell_at(cells, x, y);
            if (cell_badge(cell.kind) != NULL) {
                cell_draw_badge(box.x + x * size + (size - 1) / 2,
                                box.y + (y * size + size / 2) / 2, cell.kind);
            }
        }
    }
}

static void draw_characters(const Cells *cells, int32_t across, int32_t down) {
    Box box = viewport->box;
    for (int32_t y = 0; y < box.height; y++) {
        for (int32_t x = 0; x < visible->width; x++) {
            Cell top = cell_at(cells, x, 2 * y / down);
            Cell bottom = cell_at(cells, x, (2 * y + 1) / down);
            if (top.kind == KIND_EMPTY && bottom.kind == KIND_EMPTY) {
                continue;
            }
            if (across == 2) {
                cell_draw_pair(box.x + 2 * x, box.y + y, top);
                continue;
            }
            char marks[] = {mark_of(cells, top), mark_of(cells, bottom)};
            if (down == 2 && marks[0] == 0 && cell_name(top.kind) == NULL) {
                marks[0] = cell_letter(top.kind);
            }
            cell_draw_halves(box.x + x, box.y + y, top, bottom, marks);
        }
    }
}

// Whether the character that holds a cell is blank.
static bool is_blank(const Cells *cells, int32_t x, int32_t y) {
    Box box = viewport->box;
    return x >= 0 && x < box.width && grid_get(box.x + x, box.y + y / 2).character == ' ' &&
           cell_at(cells, x, y).kind == KIND_EMPTY && cell_at(cells, x, y ^ 1).kind == KIND_EMPTY;
}

// A dot shows where a thing is, but not what. So a sign stands beside a thing to aim at. Any other
// takes the dot's place, if that hides no snake or apple; a row of doors keeps every other dot.
static void draw_sign(const Cells *cells, int32_t x, int32_t y) {
    Box box = viewport->box;
    Cell cell = cell_at(cells, x, y);
    uint8_t other = cell_at(cells, x, y ^ 1).kind;
    bool is_door = IS_OF_PAIRS(cell.kind, KIND_DOOR);
    int32_t beside = is_blank(cells, x + 1, y) ? x + 1 : x - 1;
    if (!is_door && !IS_OF_PAIRS(cell.kind, KIND_EXIT) && is_blank(cells, beside, y)) {
        grid_put(box.x + beside, box.y + y / 2, cell_sign(cell.kind),
                 palette_style(cell_hue(cell), HUE_LAWN));
    } else if (other < KIND_BODY && other != KIND_FRUIT &&
               !(is_door && x % 2 == 1 && cell_at(cells, x - 1, y).kind == cell.kind)) {
        cell_draw_sign(box.x + x, box.y + y / 2, cell.kind);
    }
}

static void draw_signs(const Cells *cells) {
    for (int32_t y = 0; y < visible->height; y++) {
        for (int32_t x = 0; x < visible->width; x++) {
            if (cell_name(cell_at(cells, x, y).kind) != NULL) {
                draw_sign(cells, x, y);
            }
        }
    }
}

static void draw_ghost(void) {
    for (int32_t y = visible->y; y < visible->y + visible->height; y++) {
        uint8_t kinds[FIELD_MAX_COLUMNS];
        shell.view.mode->show_row(shell.view.ghost, (uint8_t)y, kinds);
        for (int32_t x = visible->x; x < visible->x + visible->width; x++) {
            if (kinds[x] >= KIND_BODY && BODY_SEAT(kinds[x]) == shell.view.ghost_seat) {
                play_draw_ghost((Box){x, y, 1, 1});
            }
        }
    }
}

// Where the field goes on, the frame is a line with an arrow. Another shows the way to the food.
static void draw_scroll_marks(void) {
    Box box = viewport->box;
    Box seen = *visible;
    const struct {
        bool has_more;
        Box edge;
        const char *line, *arrow;
    } sides[] = {{seen.x > 0,
                  {box.x - 1, box.y - 1, 1, box.height + 2},
                  text_symbol("┊", ":"),
                  text_symbol("◂", "<")},
                 {seen.y > 0,
                  {box.x, box.y - 1, box.width, 1},
                  text_symbol("┈", "-"),
                  text_symbol("▴", "^")},
                 {seen.x + seen.width < shell.view.columns,
                  {box.x + box.width, box.y - 1, 1, box.height + 2},
                  text_symbol("┊", ":"),
                  text_symbol("▸", ">")},
                 {seen.y + seen.height < shell.view.rows,
                  {box.x, box.y + box.height, box.width, 1},
                  text_symbol("┈", "-"),
                  text_symbol("▾", "v")}};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        Box edge = sides[i].edge;
        for (int32_t at = 0; sides[i].has_more && at < edge.width * edge.height; at++) {
            text_draw(edge.x + at % edge.width, edge.y + at / edge.width,
                      at % (edge.width > 1 ? 12 : 6) == 2 ? sides[i].arrow : sides[i].line, 1,
                      palette_style(HUE_FRAME, HUE_GROUND));
        }
    }
    Box food;
    if (viewport_locate(LOCATE_TARGET, &food) && !box_contains(seen, food.x, food.y)) {
        Box place = viewport_cover(food);
        int32_t above = food.y < seen.y ? box.y - 1 : place.y;
        text_draw(CLAMP(place.x, box.x - 1, box.x + box.width),
                  CLAMP(above, box.y - 1, box.y + box.height), text_symbol("●", "o"), 1,
                  palette_style(HUE_RED, HUE_GROUND));
    }
}

void field_draw(void) {
    int32_t across = viewport->box.width / viewport->units.width;
    Cells cells;
    read_cells(&cells);
    panel_draw(viewport->box, shell.view.edge == EDGE_SOLID ? FRAME_WALL : FRAME_OPEN, HUE_LAWN);
    if (across > 2) {
        draw_dots(&cells, across);
    } else {
        draw_characters(&cells, across, viewport->height / viewport->units.height);
    }
    if (viewport->height == viewport->units.height && cell_halves_are_dots() && !shows_marks()) {
        draw_signs(&cells);
    }
    if (shell.view.ghost != NULL && option_value(TERMINAL_GHOST)) {
        draw_ghost();
    }
    draw_scroll_marks();
}
