#include "ports/terminal/canvas.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "core/text.h"
#include "ports/terminal/ink.h"
#include "ports/terminal/tty.h"

enum { TOP, BOTTOM, BOTH };

static struct {
    Dot *dots, *shown; // two rows of dots for each of the window's
    int32_t width, height;
} canvas;

// ## Dots
void canvas_begin(bool afresh) {
    size_t size = (size_t)COLS * (size_t)LINES * 2 * sizeof(Dot);
    if (canvas.width != COLS || canvas.height != 2 * LINES) {
        free(canvas.dots);
        canvas.dots = malloc(2 * size);
        canvas.width = canvas.dots != NULL ? COLS : 0;
        canvas.height = canvas.dots != NULL ? 2 * LINES : 0;
        canvas.shown = canvas.dots + size / sizeof(Dot);
    }
    if (canvas.dots != NULL) {
        memset(canvas.dots, 0, afresh ? 2 * size : size);
    }
    if (afresh) {
        erase();
    }
}

void canvas_fill(Box box, Dot dot) {
    for (int32_t y = box.y > 0 ? box.y : 0; y < box.y + box.height && y < canvas.height; y++) {
        for (int32_t x = box.x > 0 ? box.x : 0; x < box.x + box.width && x < canvas.width; x++) {
            canvas.dots[y * canvas.width + x] = dot;
        }
    }
}

// The large digits are seven bars, so fifteen of their pixels give the whole shape.
void canvas_digit(Box point, uint8_t digit, uint8_t ink) {
    for (int32_t y = 0; y < 5; y++) {
        for (int32_t x = 0; x < 3; x++) {
            if (large_digits[digit][1 + 3 * y] & (0x40 >> (2 * x))) {
                canvas_fill((Box){point.x + x * point.width, point.y + y * point.height,
                                  point.width, point.height},
                            (Dot){ink, '#'});
            }
        }
    }
}

// ## From two dots to a character
//
// If a character can show only one of its dots, food comes before a head, and that before the rest.
static Dot weightier(Dot top, Dot bottom) {
    static const uint8_t weights[INKS] = {
        [INK_DIM] = 1,     [INK_PLAIN] = 4,   [INK_P1] = 2,   [INK_P2] = 2,
        [INK_P1_HEAD] = 3, [INK_P2_HEAD] = 3, [INK_FOOD] = 4, [INK_BONUS] = 4};
    return weights[top.ink] >= weights[bottom.ink] ? top : bottom;
}

static uint8_t half_of(Dot dot, Dot top, Dot bottom) {
    return dot.ink != bottom.ink ? TOP : dot.ink != top.ink ? BOTTOM : BOTH;
}

static void draw_blocks(Dot top, Dot bottom) {
    static const wchar_t blocks[] = {[TOP] = L'▀', [BOTTOM] = L'▄', [BOTH] = L'█'};
    bool top_leads = bottom.ink == INK_NONE || (top.ink != INK_NONE && !ink_is_plain(bottom.ink));
    Dot lead = top_leads ? top : bottom;
    uint8_t other = top_leads ? bottom.ink : top.ink;
    if (other != INK_NONE && (other == lead.ink || !ink_has_color() || ink_is_plain(other))) {
        ink_use(weightier(top, bottom).ink, INK_NONE);
        addnwstr(&blocks[BOTH], 1);
    } else {
        ink_use(lead.ink, other);
        addnwstr(&blocks[top_leads ? TOP : BOTTOM], 1);
    }
}

static void draw_shape(Dot top, Dot bottom) {
    static const wchar_t *const shapes[INKS] = {
        [INK_DIM] = L"▀▄▒",     [INK_P2] = L"▘▖▌",   [INK_P1_HEAD] = L"@@@",
        [INK_P2_HEAD] = L"&&&", [INK_FOOD] = L"Oo8", [INK_BONUS] = L"$$$"};
    Dot dot = weightier(top, bottom);
    bool are_both_solid = top.ink != INK_NONE && bottom.ink != INK_NONE && top.ink != bottom.ink;
    if (shapes[dot.ink] == NULL) {
        draw_blocks(top, bottom);
        return;
    }
    ink_use(dot.ink, INK_NONE);
    addnwstr(
        &shapes[dot.ink][are_both_solid && dot.ink == INK_P2 ? BOTH : half_of(dot, top, bottom)],
        1);
}

// A dot that fills half a character is a high or a low mark; food is a capital or a small letter.
static void draw_letter(Dot top, Dot bottom, bool shows_half) {
    Dot dot = weightier(top, bottom);
    uint8_t half = shows_half ? half_of(dot, top, bottom) : BOTH;
    char letter = dot.letter;
    bool is_body = dot.ink == INK_DIM || dot.ink == INK_P1 || dot.ink == INK_P2;
    bool is_alone = top.ink == INK_NONE || bottom.ink == INK_NONE;
    if (half != BOTH && is_body && is_alone && (letter < '0' || letter > '9')) {
        letter = (dot.ink == INK_P1 ? "\"," : dot.ink == INK_P2 ? "'." : "~_")[half];
    } else if (half == TOP && letter == 'o') {
        letter = 'O';
    }
    ink_use(dot.ink, INK_NONE);
    addch((chtype)letter);
}

static void draw_character(Dot top, Dot bottom, CanvasStyle style) {
    if (top.ink == INK_NONE && bottom.ink == INK_NONE) {
        ink_use(INK_NONE, INK_NONE);
        addch(' ');
    } else if (style == CANVAS_LETTERS || style == CANVAS_HALF_LETTERS) {
        draw_letter(top, bottom, style == CANVAS_HALF_LETTERS);
    } else if (style == CANVAS_SHAPES && !ink_has_color()) {
        draw_shape(top, bottom);
    } else {
        draw_blocks(top, bottom);
    }
}

bool canvas_end(CanvasStyle style) {
    bool has_changed = false;
    int32_t width = canvas.width;
    size_t row_size = 2 * (size_t)width * sizeof(Dot);
    for (int32_t row = 0; row < canvas.height / 2; row++) {
        const Dot *dots = &canvas.dots[2 * row * width];
        Dot *shown = &canvas.shown[2 * row * width];
        if (memcmp(dots, shown, row_size) == 0) {
            continue;
        }
        for (int32_t x = 0; x < width; x++) {
            if (memcmp(&dots[x], &shown[x], sizeof(Dot)) != 0 ||
                memcmp(&dots[width + x], &shown[width + x], sizeof(Dot)) != 0) {
                move(row, x);
                draw_character(dots[x], dots[width + x], style);
            }
        }
        memcpy(shown, dots, row_size);
        has_changed = true;
    }
    return has_changed;
}

// ## Text
static wchar_t take_character(const char **text) {
    bool has_unicode = tty_has_unicode();
    char first = *(*text)++;
    if (first == TEXT_HEART[0] || first == TEXT_FRUIT[0]) {
        return (has_unicode ? L"♥●" : L"xo")[first == TEXT_FRUIT[0]];
    }
    const char *start = *text - 1;
    while (TEXT_CONTINUES_CHARACTER(**text)) {
        ++*text;
    }
    wchar_t character;
    bool is_decoded = mbtowc(&character, start, (size_t)(*text - start)) > 0;
    return is_decoded && wcwidth(character) >= 0 && (has_unicode || character < 0x80) ? character
                                                                                      : L'?';
}

int32_t text_width(const char *text) {
    int32_t width = 0;
    while (*text != '\0') {
        width += wcwidth(take_character(&text));
    }
    return width;
}

void text_draw(int32_t x, int32_t y, const char *text, int32_t most) {
    most = most < COLS - x ? most : COLS - x;
    if (move(y, x) == ERR) {
        return;
    }
    while (*text != '\0') {
        wchar_t character = take_character(&text);
        most -= wcwidth(character);
        if (most >= 0) {
            addnwstr(&character, 1);
        }
    }
}

void text_center(int32_t y, const char *text) {
    int32_t width = text_width(text);
    text_draw(width < COLS ? (COLS - width) / 2 : 0, y, text, COLS);
}
