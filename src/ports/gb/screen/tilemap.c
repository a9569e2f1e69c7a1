#include "ports/gb/screen/layers.h"

#include "ports/gb/hardware.h"

// A bitmap's tiles follow those that are left for sprites, with a blank one at each end. video.s
// says how a map names them all.
enum { FIRST_BITMAP_TILE = EFFECT_TILES + 1, UPPER_ROWS = FIRST_LINE / 8 };
enum { UPPER_BLANK = EFFECT_TILES, LOWER_BLANK = FIRST_BITMAP_TILE + TILE_ROWS * TILE_COLUMNS };
#define ROW(y) AT(0x8000 + (FIRST_BITMAP_TILE + (y)*TILE_COLUMNS) * TILE_BYTES)

uint8_t *const bitmap_rows[TILE_ROWS] = {
    ROW(0U), ROW(1U),  ROW(2U),  ROW(3U),  ROW(4U),  ROW(5U),  ROW(6U),  ROW(7U),  ROW(8U),
    ROW(9U), ROW(10U), ROW(11U), ROW(12U), ROW(13U), ROW(14U), ROW(15U), ROW(16U), ROW(17U)};
bool tilemap_is_bitmap, tilemap_is_full;

static uint8_t tile_of_letter[LETTER_COUNT]; // 0 if it is not in the cache
static uint8_t next_tile;                    // 0 once the cache is full

static void load_letter(uint8_t letter) {
    panel_put_letter(AT(0x8000) + (uint16_t)next_tile * TILE_BYTES, letter);
    tile_of_letter[letter] = next_tile++;
}

void tilemap_forget_letters(void) {
    letters_fill(tile_of_letter, 0, LETTER_COUNT);
    tilemap_is_full = false;
    next_tile = FIRST_LETTER_TILE;
    load_letter(LETTER_SPACE);
}

void tilemap_open(bool is_bitmap) {
    tilemap_is_bitmap = is_bitmap;
    upper_half_control = is_bitmap ? TILES_FROM_8000 : TILES_AROUND_9000;
    tilemap_forget_letters();
    if (is_bitmap) {
        video_clear_tiles(AT(0x8000 + UPPER_BLANK * TILE_BYTES), 1);
        video_clear_tiles(AT(0x8000 + LOWER_BLANK * TILE_BYTES), 1);
    }
}

void tilemap_load(uint8_t first, const Picture *picture) {
    uint8_t *to = SHARED_TILE(first);
    const uint8_t *tile = picture->tiles;
    for (uint8_t left = picture->tile_count; left > 0; left--) {
        video_put_tile(to, tile);
        to += TILE_BYTES;
        tile += TILE_BYTES;
    }
}

#define OWN_TILE(x, y) ((uint8_t)(FIRST_BITMAP_TILE + (y)*TILE_COLUMNS + (x)))

bool tilemap_has_letter(uint8_t letter) {
    return tilemap_is_bitmap || tile_of_letter[letter] != 0;
}

void tilemap_load_letter(uint8_t letter) {
    if (next_tile == 0) {
        tilemap_is_full = true;
    } else {
        load_letter(letter);
    }
}

void tilemap_put_letters(uint8_t x, uint8_t y, const uint8_t *letters, uint8_t count) {
    static uint8_t *in_map, *tile, number, letter;
    in_map = MAP_AT(x, y);
    if (tilemap_is_bitmap) {
        tile = bitmap_rows[y] + x * TILE_BYTES;
        for (number = OWN_TILE(x, y); count > 0; count--, tile += TILE_BYTES) {
            panel_put_letter(tile, *letters++);
            video_put_place(in_map++, number++);
        }
        return;
    }
    for (; count > 0; count--) {
        letter = *letters++;
        if (tile_of_letter[letter] == 0) {
            tilemap_load_letter(letter);
        }
        video_put_place(in_map++, tile_of_letter[letter]);
    }
}

void tilemap_change_bar(const uint8_t *letters) {
    for (uint8_t x = 0; x < TILE_COLUMNS; x++) {
        uint8_t letter = *letters++;
        if (shown_letters[0][x] != letter) {
            shown_letters[0][x] = letter;
            video_put(MAP_AT(x, 0), tile_of_letter[letter]);
        }
    }
}

void tilemap_wipe(uint8_t x, uint8_t y, uint8_t count) {
    static uint8_t *in_map, number;
    video_clear_tiles(bitmap_rows[y] + x * TILE_BYTES, count);
    in_map = MAP_AT(x, y);
    for (number = OWN_TILE(x, y); count > 0; count--) {
        video_put_place(in_map++, PLACE(number++, BITMAP_PALETTE));
    }
}

// ## The still
#define STILL_AT(x, y) (MAP_AT(x, y) + 0x400)

void tilemap_copy_still(void) {
    while (LCDC & SECOND_MAP) { // the last one is on show until VBlank
    }
    video_copy_map(0);
    if (is_color) {
        video_copy_map(1);
    }
}

void tilemap_blank_in_still(uint8_t x, uint8_t y) {
    video_put(STILL_AT(x, y), y < UPPER_ROWS ? UPPER_BLANK : (uint8_t)LOWER_BLANK);
}

// A mere copy can take over in the middle of a picture.
void tilemap_show_still(void) {
    upper_half_control |= SECOND_MAP;
    while (tilemap_is_bitmap && !(LCDC & SECOND_MAP)) {
    }
    __critical {
        LCDC |= SECOND_MAP;
    }
}

void tilemap_hide_still(void) {
    upper_half_control &= (uint8_t)~SECOND_MAP;
}
