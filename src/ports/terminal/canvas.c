#include "ports/terminal/canvas.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "core/text.h"
#include "ports/terminal/palette.h"
#include "ports/terminal/text.h"
#include "ports/terminal/tty.h"

enum { TOP, BOTTOM, BOTH };

static struct {
    Dot *dots; // two rows of dots for each of the window's
    int32_t width, height;
} canvas;
static Box place;
static Style pen;

// ## Dots
void canvas_begin(void) {
    free(canvas.dots);
    canvas.dots = calloc((size_t)tty_features.width * (size_t)tty_features.height, 2 * sizeof(Dot));
    canvas.width = canvas.dots != NULL ? tty_features.width : 0;
    canvas.height = canvas.dots != NULL ? 2 * tty_features.height : 0;
}

static void put(wchar_t character) {
    grid_put(place.x, place.y, (uint32_t)character, pen);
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
    bool top_leads = bottom.ink == INK_NONE || top.ink != INK_NONE;
    Dot lead = top_leads ? top : bottom;
    uint8_t other = top_leads ? bottom.ink : top.ink;
    if (other != INK_NONE && (other == lead.ink || !(tty_features.colors > 0))) {
        pen = palette_style(weightier(top, bottom).ink, INK_NONE);
        put(blocks[BOTH]);
    } else {
        pen = palette_style(lead.ink, other);
        put(blocks[top_leads ? TOP : BOTTOM]);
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
    pen = palette_style(dot.ink, INK_NONE);
    put(shapes[dot.ink][are_both_solid && dot.ink == INK_P2 ? BOTH : half_of(dot, top, bottom)]);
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
    pen = palette_style(dot.ink, INK_NONE);
    put(letter);
}

static void draw_character(Dot top, Dot bottom, CanvasStyle style) {
    if (top.ink == INK_NONE && bottom.ink == INK_NONE) {
        pen = palette_style(INK_NONE, INK_NONE);
        put(' ');
    } else if (style == CANVAS_LETTERS || style == CANVAS_HALF_LETTERS) {
        draw_letter(top, bottom, style == CANVAS_HALF_LETTERS);
    } else if (style == CANVAS_SHAPES && !(tty_features.colors > 0)) {
        draw_shape(top, bottom);
    } else {
        draw_blocks(top, bottom);
    }
}

void canvas_end(CanvasStyle style) {
    for (place.y = 0; place.y < canvas.height / 2; place.y++) {
        const Dot *dots = &canvas.dots[2 * place.y * canvas.width];
        for (place.x = 0; place.x < canvas.width; place.x++) {
            draw_character(dots[place.x], dots[canvas.width + place.x], style);
        }
    }
}
