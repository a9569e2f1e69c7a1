#include <string.h>
#include <wchar.h>

#include "ports/terminal/draw/draw.h"

// A pixel's colour is its palette's number times four, plus its shade. Every shade 0 is the ground.
enum { SHADES = 4, COLORS = MAX_PALETTES * SHADES, GROUND = 0 };

// A character is sampled at 4x8 points. A mask has a bit for each, row by row from the top left.
enum { ACROSS = 4, DOWN = 8, SAMPLES = ACROSS * DOWN };

// The first two are all that a console's font has.
static const struct {
    uint32_t character, mask;
} shapes[] = {{L'▄', 0xFFFF0000}, {L'▌', 0x33333333}, {L'▘', 0x00003333}, {L'▝', 0x0000CCCC},
              {L'▖', 0x33330000}, {L'▗', 0xCCCC0000}, {L'▚', 0xCCCC3333}, {L'▁', 0xF0000000},
              {L'▂', 0xFF000000}, {L'▃', 0xFFF00000}, {L'▅', 0xFFFFF000}, {L'▆', 0xFFFFFF00},
              {L'▇', 0xFFFFFFF0}, {L'▎', 0x11111111}, {L'▊', 0x77777777}};

// In a low window it is stretched by up to a half.
Box title_fit(const Art *art, int32_t width, int32_t height) {
    const Picture *picture = art->title;
    height = MIN(height, width * picture->rows / picture->columns / 2);
    int32_t natural = 2 * height * picture->columns / picture->rows;
    return (Box){0, 0, CLAMP(4 * picture->columns, natural, MIN(width, natural * 3 / 2)), height};
}

static uint8_t pixel_at(const Picture *picture, int32_t x, int32_t y) {
    int32_t place = y / 8 * picture->columns + x / 8;
    const uint8_t *row = &picture->tiles[picture->map[place] * TILE_BYTES + y % 8 * 2];
    int32_t shade = (row[0] >> (7 - x % 8) & 1) | (row[1] >> (7 - x % 8) & 1) << 1;
    return (uint8_t)(shade == 0 ? GROUND : picture->palettes[place] * SHADES + shade);
}

static uint32_t rgb_of(const Art *art, uint8_t color) {
    uint32_t bits = art->palettes[color / SHADES].colors[color % SHADES];
    return (bits & 31) << 19 | (bits >> 5 & 31) << 11 | (bits >> 10 & 31) << 3;
}

// On a light ground, the picture keeps its own dark one.
static Color color_of(const Art *art, uint8_t color) {
    if (!palette_has_color() || (color == GROUND && !palette_is_light())) {
        return palette_color(HUE_GROUND);
    }
    return palette_nearest(rgb_of(art, color));
}

// For each colour, a mask of the samples that have it. Where there are few colours, shadows go.
static void sample(const Picture *picture, Box box, int32_t x, int32_t y, uint32_t masks[COLORS]) {
    memset(masks, 0, COLORS * sizeof *masks);
    bool has_shadows = palette_has_color() && text_has_symbols();
    for (int32_t i = 0; i < SAMPLES; i++) {
        uint8_t color = pixel_at(
            picture, (ACROSS * x + i % ACROSS) * picture->columns * 8 / (ACROSS * box.width),
            (DOWN * y + i / ACROSS) * picture->rows * 8 / (DOWN * box.height));
        masks[color % SHADES == 1 && !has_shadows ? GROUND : color] |= 1U << i;
    }
}

// Returns the commonest colour under a mask, and adds how well it fits to `score`: the art's flat
// colours would blur in an average. Keeping the outline matters more than the exact colour.
static uint8_t commonest(const uint32_t masks[COLORS], uint32_t mask, int32_t *score) {
    int32_t ground = __builtin_popcount(masks[GROUND] & mask);
    int32_t figure = __builtin_popcount(mask) - ground;
    int32_t most = 0;
    uint8_t best = GROUND;
    for (uint8_t color = GROUND + 1; color < COLORS && figure >= ground; color++) {
        if (masks[color] != 0 && __builtin_popcount(masks[color] & mask) > most) {
            most = __builtin_popcount(masks[color] & mask);
            best = color;
        }
    }
    *score += best == GROUND ? 2 * ground : figure + most;
    return best;
}

// A character has two colours. It gets the block whose two parts match the samples best.
static Glyph best_glyph(const Art *art, const uint32_t masks[COLORS]) {
    if (!palette_has_color() || !text_has_unicode()) {
        int32_t unused = 0;
        uint8_t top = commonest(masks, ~shapes[0].mask, &unused);
        uint8_t bottom = commonest(masks, shapes[0].mask, &unused);
        const wchar_t *halves = text_has_unicode() ? L" ▀▄█" : L" \",#";
        return (Glyph){(uint32_t)halves[(top != GROUND) + 2 * (bottom != GROUND)],
                       {color_of(art, MAX(top, bottom)), color_of(art, GROUND), 0}};
    }
    Glyph best = {' ', {COLOR_DEFAULT, color_of(art, GROUND), 0}};
    int32_t best_score = 0;
    size_t count = masks[GROUND] == UINT32_MAX ? 0 : text_has_symbols() ? COUNT_OF(shapes) : 2;
    for (size_t i = 0; i < count; i++) {
        int32_t score = 0;
        uint8_t front = commonest(masks, shapes[i].mask, &score);
        uint8_t back = commonest(masks, ~shapes[i].mask, &score);
        if (score > best_score) {
            best_score = score;
            best = (Glyph){front != back     ? shapes[i].character
                           : front != GROUND ? L'█'
                                             : ' ',
                           {color_of(art, front), color_of(art, back), 0}};
        }
    }
    return best;
}

void title_draw(const Art *art, Box box) {
    for (int32_t y = 0; y < box.height; y++) {
        for (int32_t x = 0; x < box.width; x++) {
            uint32_t masks[COLORS];
            sample(art->title, box, x, y, masks);
            Glyph glyph = best_glyph(art, masks);
            grid_put(box.x + x, box.y + y, glyph.character, glyph.style);
        }
    }
}
