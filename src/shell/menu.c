// The lines of a menu, and its cursor.
#include "shell/state.h"

enum { MENU_COLUMNS = 18 };

void menu_clear(void) {
    shell_view.line_count = 0;
    shell.changed |= CHANGED_LINES;
}

Text *menu_add(uint8_t style, const char *label, uint8_t item) {
    if (shell_view.line_count < MAX_LINES) {
        shell_view.line_count++;
    }
    uint8_t last = shell_view.line_count - 1;
    Line *line = &shell_view.lines[last];
    shell.items[last] = item;
    line->style = style;
    text_set(&line->text, label);
    return &line->text;
}

void menu_add_number(const char *label, uint16_t number) {
    Text *text = menu_add(LINE_PLAIN, label, ITEM_NONE);
    text_add_char(text, '\t');
    text_add_number(text, number);
}

// How much of the text goes on its first line: up to a line's end, or the last space that fits.
static uint8_t first_line_length(const char *text) {
    uint8_t space = 0;
    for (uint8_t length = 0; length <= MENU_COLUMNS; length++) {
        if (text[length] == '\0' || text[length] == '\n') {
            return length;
        }
        if (text[length] == ' ') {
            space = length;
        }
    }
    if (space > 0) {
        return space;
    }
    uint8_t length = MENU_COLUMNS;
    while (length > 1 && TEXT_CONTINUES_CHARACTER(text[length])) {
        length--;
    }
    return length;
}

// Leaves room for one more line.
void menu_add_paragraphs(const char *text) {
    while (*text != '\0' && shell_view.line_count < MAX_LINES - 1) {
        Text *line = menu_add(LINE_PLAIN, "", ITEM_NONE);
        for (uint8_t left = first_line_length(text); left > 0; left--) {
            text_add_char(line, *text++);
        }
        if (*text == ' ' || *text == '\n') {
            text++;
        }
    }
}

uint8_t menu_item(void) {
    return shell_view.cursor < shell_view.line_count ? shell.items[shell_view.cursor] : ITEM_NONE;
}

// Goes to the next line that stands for something, round the ends.
void menu_move(int8_t direction) {
    uint8_t count = shell_view.line_count;
    uint8_t line = shell_view.cursor;
    for (uint8_t tries = count; tries > 0; tries--) {
        line = (uint8_t)(line + direction);
        if (line >= count) {
            line = direction < 0 ? count - 1 : 0;
        }
        if (shell.items[line] != ITEM_NONE) {
            shell_view.cursor = line;
            shell.changed |= CHANGED_LINES;
            return;
        }
    }
}
