#include "ports/terminal/draw/picture.h"

#include "ports/terminal/draw/blocks.h"
#include "ports/terminal/draw/text.h"

// A pixel's colour is its palette's number times four, plus its shade. Every shade 0 is the ground.
enum { SHADES = 4, COLORS = MAX_PALETTES * SHADES, GROUND = 0 };

Box picture_fit(const Art *art, int32_t width, int32_t height) {
    const Picture *picture = art->title;
    height = MIN(height, width * picture->rows / picture->columns / 2);
    return (Box){0, 0, 2 * height * picture->columns / picture->rows, height};
}

static uint8_t pixel_at(const Picture *picture, int32_t x, int32_t y) {
    int32_t place = y / 8 * picture->columns + x / 8;
    const uint8_t *row = &picture->tiles[picture->map[place] * TILE_BYTES + y % 8 * 2];
    int32_t shade = (row[0] >> (7 - x % 8) & 1) | (row[1] >> (7 - x % 8) & 1) << 1;
    shade = shade == 1 && (!palette_has_color() || !text_has_unicode()) ? 0 : shade; // shadows
    return (uint8_t)(shade == 0 ? GROUND : picture->palettes[place] * SHADES + shade);
}

static uint32_t rgb_of(const Art *art, uint8_t color) {
    uint32_t bits = art->palettes[color / SHADES].colors[color % SHADES];
    return (bits & 31) << 19 | (bits >> 5 & 31) << 11 | (bits >> 10 & 31) << 3;
}

static int32_t distance(uint32_t first, uint32_t second) {
    int32_t sum = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        int32_t difference = (int32_t)(first >> shift & 0xFF) - (int32_t)(second >> shift & 0xFF);
        sum += difference * difference;
    }
    return sum;
}

// The commonest colour of the pixels in a part: an average would blur the art's flat colours.
static uint8_t sample(const Picture *picture, int32_t x, int32_t y, int32_t across, int32_t down) {
    int32_t left = x * picture->columns * 8 / across;
    int32_t right = MAX((x + 1) * picture->columns * 8 / across, left + 1);
    int32_t top = y * picture->rows * 8 / down;
    int32_t bottom = MAX((y + 1) * picture->rows * 8 / down, top + 1);
    uint16_t counts[COLORS] = {0};
    uint8_t commonest = GROUND;
    for (int32_t row = top; row < bottom; row++) {
        for (int32_t column = left; column < right; column++) {
            uint8_t color = pixel_at(picture, column, row);
            commonest =
                ++counts[color] > counts[commonest] - (commonest == GROUND) ? color : commonest;
        }
    }
    return commonest;
}

// On a light ground, the picture keeps its own dark one.
static Color color_of(const Art *art, uint8_t color) {
    if (!palette_has_color() || (color == GROUND && !palette_is_light())) {
        return palette_color(HUE_GROUND);
    }
    return palette_nearest(rgb_of(art, color));
}

// A character has two colours, so its quadrants each get the nearer of the two that differ most.
static void draw_character(const Art *art, int32_t x, int32_t y, const uint8_t parts[4]) {
    uint8_t front = parts[0];
    uint8_t back = GROUND;
    int32_t widest = 0;
    for (size_t i = 0; i < 16; i++) {
        int32_t apart = distance(rgb_of(art, parts[i / 4]), rgb_of(art, parts[i % 4]));
        if (apart > widest && parts[i / 4] > parts[i % 4]) {
            widest = apart;
            front = parts[i / 4];
            back = parts[i % 4];
        }
    }
    back = palette_has_color() && text_has_unicode() ? back : GROUND;
    uint8_t bits = 0;
    for (size_t i = 0; i < 4; i++) {
        uint32_t rgb = rgb_of(art, parts[i]);
        bits |=
            (uint8_t)((distance(rgb, rgb_of(art, front)) < distance(rgb, rgb_of(art, back))) << i);
    }
    uint32_t letter = (uint32_t) " \"\"\",,##,#,#,###"[bits];
    grid_put(x, y, text_has_unicode() ? blocks_quadrants(bits) : letter,
             (Style){color_of(art, front), color_of(art, back), 0});
}

void picture_draw(const Art *art, Box box) {
    int32_t across = text_has_symbols() ? 2 : 1;
    for (int32_t y = 0; y < box.height; y++) {
        for (int32_t x = 0; x < box.width; x++) {
            uint8_t parts[4];
            for (int32_t i = 0; i < 4; i++) {
                parts[i] = sample(art->title, across * x + i % across, 2 * y + i / 2,
                                  across * box.width, 2 * box.height);
            }
            draw_character(art, box.x + x, box.y + y, parts);
        }
    }
}
