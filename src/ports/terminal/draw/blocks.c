#include <wchar.h>

#include "ports/terminal/draw/draw.h"

enum { TOP = 3, BOTTOM = 12, WHOLE = 15 };

// Bits 0 to 3 are the quadrants of a character, row by row.
static uint32_t blocks_quadrants(uint8_t bits) {
    if (!text_has_symbols()) {
        bits = (bits & TOP ? TOP : 0) | (bits & BOTTOM ? BOTTOM : 0);
    }
    return (uint32_t)L" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"[bits];
}

static uint32_t without_color(Hue top, Hue bottom) {
    if (top == bottom && (top == HUE_WALL || (top >= HUE_GREEN && top == SHADE_OF(top)))) {
        return top == HUE_WALL ? L'▒' : L'▓';
    }
    return blocks_quadrants((IS_GROUND(top) ? 0 : TOP) | (IS_GROUND(bottom) ? 0 : BOTTOM));
}

// The brighter hue is drawn as the foreground, because 8 colours have no bright backgrounds.
void blocks_put_dots(int32_t x, int32_t y, Hue top, Hue bottom, bool is_seamless) {
    if (!palette_has_color()) {
        grid_put(x, y, without_color(top, bottom), (Style){0});
    } else if (top == bottom && !IS_GROUND(top)) {
        grid_put(x, y, L'█', palette_style(top, is_seamless ? top : HUE_LAWN));
    } else if (top == bottom) {
        grid_put(x, y, ' ', palette_style(top, top));
    } else {
        grid_put(x, y, top > bottom ? L'▀' : L'▄',
                 palette_style(MAX(top, bottom), MIN(top, bottom)));
    }
}

static bool is_ground(Color color) {
    return color == palette_color(HUE_LAWN) || color == palette_color(HUE_CHEQUER);
}

bool blocks_is_bare(int32_t x, int32_t y) {
    Glyph glyph = grid_get(x, y);
    bool is_blank =
        glyph.character == ' ' || (palette_has_color() && is_ground(glyph.style.foreground));
    return is_blank && is_ground(glyph.style.background) && !(glyph.style.flags & STYLE_REVERSE);
}

// ## Rectangles
static Style style_over(int32_t x, int32_t y, Hue hue) {
    Glyph under = grid_get(x, y);
    Style style = palette_style(hue, HUE_LAWN);
    style.background = under.character == L'█' ? under.style.foreground : under.style.background;
    return style;
}

// Blocks of one colour that share a character add up.
static void put_quadrants(int32_t x, int32_t y, uint8_t bits, Brush brush) {
    if (bits == 0 || !box_contains(brush.clip, x, y)) {
        return;
    }
    Style style = style_over(x, y, brush.hue);
    Glyph under = grid_get(x, y);
    if (under.character == blocks_quadrants(WHOLE ^ bits) && under.character != ' ') {
        style.background = under.style.foreground;
    }
    for (uint8_t old = 1; old <= WHOLE && under.style.foreground == style.foreground; old++) {
        if (under.character == blocks_quadrants(old) && !(under.style.flags & STYLE_REVERSE)) {
            bits |= old;
            style.background = under.style.background;
        }
    }
    grid_put(x, y, text_has_unicode() ? blocks_quadrants(bits) : (uint8_t)brush.letter, style);
}

static bool covers(Box box, bool is_round, int32_t x, int32_t y) {
    int32_t across = 2 * (x - box.x) + 1 - box.width;
    int32_t down = 2 * (2 * (y - box.y) + 1 - box.height);
    return box_contains(box, x, y) &&
           (!is_round || box.height < 3 || across * across + down * down <= box.width * box.width);
}

void blocks_fill_quadrants(Box box, Brush brush) {
    // Coarser fonts get whole columns, or whole characters, so that a shape keeps its size.
    if (!text_has_symbols()) {
        box.x = (box.x + 1) & ~1;
        box.width = MAX(box.width & ~1, 2);
    }
    if (!text_has_unicode()) {
        box.y &= ~1;
        box.height = MAX(box.height & ~1, 2);
    }
    for (int32_t y = MAX(box.y, 0) / 2; 2 * y < box.y + box.height; y++) {
        for (int32_t x = MAX(box.x, 0) / 2; 2 * x < box.x + box.width; x++) {
            uint8_t bits = 0;
            for (int32_t i = 0; i < 4; i++) {
                bits |= (uint8_t)(covers(box, brush.is_round, 2 * x + i % 2, 2 * y + i / 2) << i);
            }
            put_quadrants(x, y, bits, brush);
        }
    }
}

// There are only lower eighths. An upper one is the rest of its character, in reverse.
void blocks_fill_eighths(Box box, Brush brush) {
    if (!text_has_symbols() || terminal.features.colors == 8) {
        blocks_fill_quadrants(
            (Box){2 * box.x, (box.y + 2) / 4, 2 * box.width, (box.height + 2) / 4}, brush);
        return;
    }
    for (int32_t y = MAX(box.y, 0) / 8; 8 * y < box.y + box.height; y++) {
        int32_t empty_above = box.y - 8 * y;
        int32_t empty_below = 8 * y + 8 - box.y - box.height;
        int32_t lower = empty_below > 0 ? empty_below : 8 - MAX(empty_above, 0);
        for (int32_t x = box.x; x < box.x + box.width; x++) {
            Style style = style_over(x, y, brush.hue);
            style.flags = empty_below > 0 ? STYLE_REVERSE : 0;
            if (box_contains(brush.clip, x, y)) {
                grid_put(x, y, (uint32_t)(L'▁' + lower - 1), style);
            }
        }
    }
}

// In octal, so that each place is a row of three dots.
static const uint16_t digits[] = {075557, 026227, 071747, 071717, 055711,
                                  074717, 074757, 071111, 075757, 075717};

void blocks_digit(int32_t x, int32_t y, int32_t size, uint8_t digit, Brush brush) {
    for (int32_t row = 0; row < 5; row++) {
        for (int32_t column = 0; column < 3; column++) {
            if (digits[digit] >> (3 * (4 - row) + 2 - column) & 1) {
                blocks_fill_quadrants(
                    (Box){2 * (x + column * size), 2 * y + row * size, 2 * size, size}, brush);
            }
        }
    }
}

// ## QR codes
Box qr_code_size(const RoomLink *link) {
    int32_t size =
        link->qr_width > 0 && text_has_unicode() ? link->qr_width + 2 * QR_QUIET_ZONE : 0;
    return (Box){0, 0, size, (size + 1) / 2};
}

static bool is_dark(const RoomLink *link, int32_t x, int32_t y) {
    return link_is_dark(link, x - QR_QUIET_ZONE, y - QR_QUIET_ZONE);
}

// Scanners want dark on light, whatever the theme. The light modules are the foreground, except
// where there is no colour and the terminal's own foreground is dark.
void qr_code_draw(const RoomLink *link, int32_t x, int32_t y) {
    Box size = qr_code_size(link);
    Style style = {palette_nearest(0xFFFFFF), palette_nearest(0), 0};
    if (!palette_has_color()) {
        style = (Style){.flags = terminal.features.is_light ? STYLE_REVERSE : 0};
    }
    for (int32_t row = 0; row < size.height; row++) {
        for (int32_t column = 0; column < size.width; column++) {
            uint8_t bits = (is_dark(link, column, 2 * row) ? 0 : 3) |
                           (is_dark(link, column, 2 * row + 1) ? 0 : 12);
            grid_put(x + column, y + row, blocks_quadrants(bits), style);
        }
    }
}
