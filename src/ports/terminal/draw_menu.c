// The shell's menus in a terminal: a banner, and lines in a frame.
#include <stdio.h>
#include <string.h>

#include "ports/terminal/draw.h"
#include "ports/terminal/palette.h"
#include "ports/terminal/text.h"
#include "ports/terminal/tty.h"
#include "shell/shell.h"

static Style pen;

enum { PAGE_WIDTH = 36, OVER_GAME_WIDTH = 24, GLYPH_SIZE = 8, GLYPH_ROWS = 7 };

// The rows that a title screen's menu and hints may need.
enum { ROWS_UNDER_BANNER = 14 };

// ## The banner
static void paint_banner(const char *title, Box point, bool has_two_tones) {
    for (int32_t i = 0; title[i] != '\0'; i++) {
        char letter = (char)(title[i] >= 'a' && title[i] <= 'z' ? title[i] - 'a' + 'A' : title[i]);
        const uint8_t *glyph = font[(uint8_t)(letter - FONT_FIRST) % FONT_GLYPHS];
        for (int32_t y = 0; y < GLYPH_ROWS; y++) {
            uint8_t ink = (has_two_tones ? i < 3 : y < 4) ? INK_P1 : INK_P2;
            for (int32_t x = 0; x < GLYPH_SIZE; x++) {
                if (glyph[y] & (0x80 >> x)) {
                    canvas_fill((Box){point.x + (i * GLYPH_SIZE + x) * point.width,
                                      point.y + y * point.height, point.width, point.height},
                                (Dot){ink, '#'});
                }
            }
        }
    }
}

int32_t title_draw(void) {
    bool is_home = shell_view.scene == SCENE_HOME;
    const char *title = is_home ? "twobit" : shell_view.game->title;
    int32_t width = (int32_t)strlen(title) * GLYPH_SIZE;
    Box point = {0, 0, 1, text_has_unicode() ? 1 : 2};
    for (int32_t size = 2; size <= 3 && size * width <= tty_features.width &&
                           size * GLYPH_ROWS <= 2 * (tty_features.height - ROWS_UNDER_BANNER - 1);
         size++) {
        point.width = size;
        point.height = text_has_unicode() ? size : 2;
    }
    int32_t rows = (GLYPH_ROWS * point.height + 1) / 2;
    bool has_room = width <= tty_features.width && rows + ROWS_UNDER_BANNER <= tty_features.height;
    rows = has_room ? rows : 1;
    int32_t top = (tty_features.height - ROWS_UNDER_BANNER - rows + 1) / 2;
    point.x = (tty_features.width - width * point.width) / 2;
    point.y = 2 * top;

    canvas_begin();
    if (has_room) {
        paint_banner(title, point, is_home);
    }
    canvas_end(text_has_unicode() ? CANVAS_BLOCKS : CANVAS_LETTERS);
    pen = palette_style(INK_DIM, INK_NONE);
    if (is_home && has_room) {
        text_center(top + rows + 1, "twobit: small games, written once", pen);
    } else if (!has_room) {
        text_center(top, title, pen);
    }
    return top + rows + 1 + (ROWS_UNDER_BANNER - 4) / 2;
}

// ## Lines
static void draw_frame(Box inside, const char *caption) {
    static const char *const parts[2][3][3] = {
        {{"+", "-", "+"}, {"|", " ", "|"}, {"+", "-", "+"}},
        {{"┌", "─", "┐"}, {"│", " ", "│"}, {"└", "─", "┘"}},
    };
    for (int32_t y = -1; y <= inside.height; y++) {
        for (int32_t x = -1; x <= inside.width; x++) {
            const char *part = parts[text_has_unicode()][(y >= 0) + (y == inside.height)]
                                    [(x >= 0) + (x == inside.width)];
            pen = palette_style(part[0] == ' ' ? INK_NONE : INK_DIM, INK_NONE);
            text_draw(inside.x + x, inside.y + y, part, 1, pen);
        }
    }
    if (caption != NULL) {
        pen = palette_style(INK_PLAIN, INK_NONE);
        text_draw(inside.x + 1, inside.y - 1, caption, inside.width, pen);
    }
}

static void draw_initials(Box row, const char *initials) {
    for (uint8_t i = 0; i < INITIALS; i++) {
        pen.flags = STYLE_BOLD | (i == shell_view.caret ? STYLE_REVERSE : 0);
        grid_put(row.x + (row.width - INITIALS) / 2 + i, row.y, (uint8_t)initials[i], pen);
    }
}

static void draw_line(Box row, const Line *line, bool has_cursor) {
    char label[TEXT_CAPACITY + 1];
    char value[TEXT_CAPACITY + 8];
    memcpy(label, line->text.chars, sizeof label);
    char *tab = strchr(label, '\t');
    pen = palette_style(line->style == LINE_HEADING ? INK_P1 : INK_PLAIN, INK_NONE);
    pen.flags = line->style == LINE_HEADING ? STYLE_BOLD : has_cursor ? STYLE_REVERSE : 0;
    grid_fill(row, ' ', pen);
    grid_put(row.x, row.y, has_cursor ? '>' : ' ', pen);
    if (tab == NULL) {
        text_draw(row.x + (row.width - text_width(label)) / 2, row.y, label, row.width, pen);
        return;
    }
    *tab = '\0';
    text_draw(row.x + 2, row.y, label, row.width - 2, pen);
    snprintf(value, sizeof value, has_cursor && line->style == LINE_CHOICE ? "< %s >" : "%s  ",
             tab + 1);
    int32_t room = row.width - 3 - text_width(label);
    int32_t width = text_width(value) < room ? text_width(value) : room;
    text_draw(row.x + row.width - width, row.y, value, width, pen);
}

Box lines_draw(int32_t middle_row) {
    const View *view = &shell_view;
    Box box = {0, middle_row - view->line_count / 2,
               view->scene == SCENE_PLAY ? OVER_GAME_WIDTH : PAGE_WIDTH, view->line_count};
    box.x = (tty_features.width - box.width) / 2;
    draw_frame((Box){box.x - 1, box.y, box.width + 2, box.height},
               view->scene == SCENE_TITLE ? view->game->title : NULL);
    for (uint8_t i = 0; i < view->line_count; i++) {
        Box row = {box.x, box.y + i, box.width, 1};
        if (view->lines[i].style == LINE_INITIALS) {
            draw_initials(row, view->lines[i].text.chars);
        } else {
            draw_line(row, &view->lines[i], i == view->cursor);
        }
    }
    return box;
}
