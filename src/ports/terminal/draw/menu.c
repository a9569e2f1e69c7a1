#include <string.h>

#include "ports/terminal/draw/draw.h"
#include "shell/shell.h"

// Every row has the cursor's mark in its left margin, then its label, and its value at the right.
enum { MARGIN = 3, AROUND = 2 * MARGIN, CHOICE_WIDTH = 16, FIELD_WIDTH = 30 };

static uint8_t first_line(void) {
    return shell.view.lines[0].style == LINE_HEADING && shell.view.line_count > 1;
}

const char *menu_text_of(uint8_t style) {
    for (uint8_t i = 0; i < shell.view.line_count; i++) {
        if (shell.view.lines[i].style == style) {
            const char *tab = strchr(shell.view.lines[i].text.chars, '\t');
            return tab != NULL ? tab + 1 : shell.view.lines[i].text.chars;
        }
    }
    return NULL;
}

static bool wraps(const Line *line) {
    return line->style < LINE_LOCKED && strchr(line->text.chars, '\t') == NULL;
}

// A rule parts the text at the top of a page from the first line that takes the cursor.
static bool has_rule_above(uint8_t index) {
    uint8_t first = first_line();
    while (first < index && shell.view.lines[first].style < LINE_LOCKED) {
        first++;
    }
    return first == index && index > first_line() && shell.view.lines[index].style >= LINE_LOCKED;
}

// A button whose value does not fit beside its label has it in a second row.
static const char *value_below(const Line *line, int32_t width) {
    bool is_too_wide = line->style == LINE_BUTTON && text_width(line->text.chars) + AROUND > width;
    return is_too_wide ? strchr(line->text.chars, '\t') : NULL;
}

static int32_t rows_of(const Line *line, int32_t width) {
    int32_t rows = value_below(line, width) != NULL ? 2 : 0;
    for (const char *rest = line->text.chars; wraps(line) && *rest != '\0'; rows++) {
        text_take_row(&rest, width - AROUND);
    }
    return MAX(rows, 1);
}

// A choice or a field has no say, so that the panel stays put while its value changes.
int32_t menu_width(int32_t min, int32_t max) {
    for (uint8_t i = 0; i < shell.view.line_count; i++) {
        const Line *line = &shell.view.lines[i];
        if (line->style <= LINE_BUTTON) {
            min = MAX(min, text_width(line->text.chars) + AROUND + !wraps(line));
        }
    }
    return MIN(min, max);
}

int32_t menu_height(int32_t width) {
    int32_t height = 2;
    for (uint8_t i = first_line(); i < shell.view.line_count; i++) {
        height += has_rule_above(i) + rows_of(&shell.view.lines[i], width);
    }
    return height;
}

// ## One line
static Style style_of(Hue hue, bool has_cursor) {
    if (!has_cursor) {
        return palette_style(hue, HUE_GROUND);
    }
    Style style = palette_style(HUE_TEXT, HUE_BAR);
    style.flags |= palette_has_color() ? STYLE_BOLD : STYLE_REVERSE;
    return style;
}

// Its arrows stay where they are, unless the value is too long to fit between them.
static void draw_choice(Box room, const char *value, uint8_t index, bool has_cursor) {
    int32_t width = MIN(MAX(CHOICE_WIDTH, text_width(value) + 4), room.width);
    Box box = {room.x + room.width - width, room.y, width, 1};
    text_draw(box.x, box.y, text_symbol("‹", "<"), 1, style_of(HUE_DIM, has_cursor));
    text_draw(box.x + width - 1, box.y, text_symbol("›", ">"), 1, style_of(HUE_DIM, has_cursor));
    text_center(box_grown(box, -1, 0), value, style_of(HUE_CYAN, has_cursor));
    targets_add((Box){box.x - 2, box.y, width / 2 + 1, 1}, TARGET_PREVIOUS, index);
    targets_add((Box){box.x + width / 2 - 1, box.y, width / 2 + MARGIN, 1}, TARGET_NEXT, index);
}

// The end of a long text is the part that is being typed.
static void draw_field(Box room, const char *value, bool has_cursor) {
    int32_t width = MIN(room.width, FIELD_WIDTH);
    Box box = {room.x + room.width - width, room.y, width, 1};
    while (text_width(value) >= width && *value != '\0') {
        do {
            value++;
        } while (TEXT_CONTINUES_CHARACTER(*value));
    }
    grid_fill(box, text_has_unicode() ? L'·' : '.', style_of(HUE_FRAME, has_cursor));
    int32_t drawn = text_draw(box.x, box.y, value, width, style_of(HUE_CYAN, has_cursor));
    if (has_cursor) {
        grid_put(box.x + drawn, box.y, '_', style_of(HUE_TEXT, true));
    }
}

static void draw_initials(Box row, const char *initials) {
    Box box = box_centered(row, 4 * INITIALS - 1, 1);
    for (int32_t i = 0; i < INITIALS && initials[i] != '\0'; i++) {
        Style style =
            i == shell.view.caret ? palette_inverse(HUE_YELLOW) : palette_style(HUE_TEXT, HUE_BAR);
        text_draw(box.x + 4 * i, row.y, (char[]){' ', initials[i], ' ', '\0'}, 3, style);
    }
}

static void draw_value(Box room, const char *value, uint8_t index) {
    uint8_t style = shell.view.lines[index].style;
    bool has_cursor = index == shell.view.cursor;
    if (style == LINE_CHOICE) {
        draw_choice(room, value, index, has_cursor);
    } else if (style == LINE_FIELD) {
        draw_field(room, value, has_cursor);
    } else {
        Hue hue = style == LINE_LOCKED                         ? HUE_DIM
                  : strpbrk(value, TEXT_STAR TEXT_HOLLOW_STAR) ? HUE_YELLOW
                                                               : HUE_TEXT;
        int32_t width = MIN(text_width(value), room.width);
        text_draw(room.x + room.width - width, room.y, value, width, style_of(hue, has_cursor));
    }
}

static void draw_row(Box row, const char *text, uint8_t index) {
    static const Hue hues[] = {
        [LINE_PLAIN] = HUE_DIM,    [LINE_WARNING] = HUE_CORAL, [LINE_HEADING] = HUE_YELLOW,
        [LINE_SHARE] = HUE_GREEN,  [LINE_LINK] = HUE_CYAN,     [LINE_LOCKED] = HUE_DIM,
        [LINE_BUTTON] = HUE_TEXT,  [LINE_CHOICE] = HUE_TEXT,   [LINE_FIELD] = HUE_TEXT,
        [LINE_INITIALS] = HUE_TEXT};
    uint8_t style = shell.view.lines[index].style;
    bool has_cursor = index == shell.view.cursor;
    Box room = box_grown(row, 1 - MARGIN, 0);
    targets_add(row, TARGET_LINE, index);
    if (style == LINE_INITIALS) {
        draw_initials(row, text);
        return;
    }
    if (has_cursor) {
        grid_fill(row, ' ', style_of(HUE_TEXT, true));
        text_draw(row.x, row.y, *text == '\t' ? " " : text_symbol("▸", ">"), 1,
                  style_of(HUE_TEXT, true));
    }
    Text label;
    text_set(&label, text);
    char *tab = strchr(label.chars, '\t');
    int32_t kept = 0;
    if (tab != NULL) {
        *tab = '\0';
        kept = MIN(text_width(tab + 1) + 1, room.width / 2);
    }
    Hue hue =
        style == LINE_PLAIN && strpbrk(label.chars, TEXT_STAR) != NULL ? HUE_YELLOW : hues[style];
    int32_t drawn =
        text_draw(room.x, row.y, label.chars, room.width - kept, style_of(hue, has_cursor));
    if (tab != NULL) {
        draw_value((Box){room.x + drawn + 1, row.y, room.width - drawn - 1, 1}, tab + 1, index);
    }
}

// ## All of them
//
// The first and the last line that take the cursor bring the text beyond them into sight.
static void scroll_to_cursor(Box box) {
    int32_t shown = box.height - 2;
    int32_t *first_row = &terminal.display.menu_scroll;
    int32_t total = 0;
    int32_t cursor_row = 0;
    bool is_first = true;
    for (uint8_t i = first_line(); i < shell.view.line_count; i++) {
        total += has_rule_above(i);
        cursor_row = i == shell.view.cursor ? total : cursor_row;
        is_first = is_first && (i >= shell.view.cursor || shell.view.lines[i].style < LINE_BUTTON);
        total += rows_of(&shell.view.lines[i], box.width);
    }
    *first_row = CLAMP(is_first ? 0 : *first_row, cursor_row + 2 - shown, cursor_row - 1);
    *first_row = CLAMP(*first_row, 0, total - shown);
    Style style = palette_style(HUE_DIM, HUE_GROUND);
    if (*first_row > 0) {
        text_draw(box.x + box.width - 4, box.y, text_symbol("▴", "^"), 1, style);
    }
    if (*first_row + shown < total) {
        text_draw(box.x + box.width - 4, box.y + box.height - 1, text_symbol("▾", "v"), 1, style);
    }
}

void menu_draw(Box box, const char *caption) {
    Box inside = box_grown(box, -1, -1);
    panel_draw(inside, FRAME_LINE, HUE_GROUND);
    panel_caption(inside, first_line() ? shell.view.lines[0].text.chars : caption, HUE_YELLOW);
    scroll_to_cursor(box);
    int32_t y = -terminal.display.menu_scroll;
    for (uint8_t i = first_line(); i < shell.view.line_count; i++) {
        const Line *line = &shell.view.lines[i];
        const char *rest = line->text.chars;
        if (has_rule_above(i) && ++y > 0 && y <= inside.height) {
            panel_rule(box_row(inside, y - 1));
        }
        for (int32_t rows = rows_of(line, box.width); rows > 0; rows--, y++) {
            Text text = wraps(line) ? text_take_row(&rest, box.width - AROUND) : line->text;
            const char *value = value_below(line, box.width);
            if (value != NULL && rows == 2) {
                text.chars[value - rest] = '\0';
            }
            if (y >= 0 && y < inside.height) {
                draw_row(box_row(inside, y), value != NULL && rows == 1 ? value : text.chars, i);
            }
        }
    }
}
