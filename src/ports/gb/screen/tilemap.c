#include "ports/gb/screen/layers.h"

#include "ports/gb/hardware.h"

// A bitmap's tiles follow the 24 that are left for sprites. video.s says how a map names them all.
enum { FIRST_BITMAP_TILE = 24 };
#define ROW(y) AT(0x8000 + (FIRST_BITMAP_TILE + (y)*TILE_COLUMNS) * TILE_BYTES)

uint8_t *const bitmap_rows[TILE_ROWS] = {
    ROW(0U), ROW(1U),  ROW(2U),  ROW(3U),  ROW(4U),  ROW(5U),  ROW(6U),  ROW(7U),  ROW(8U),
    ROW(9U), ROW(10U), ROW(11U), ROW(12U), ROW(13U), ROW(14U), ROW(15U), ROW(16U), ROW(17U)};
bool tilemap_is_bitmap;

static uint8_t tile_of_letter[LETTER_COUNT]; // 0 if it is not in the cache
static uint8_t next_tile;                    // 0 once the cache is full
static uint8_t pixels[TILE_BYTES];

static void load_letter(uint8_t letter) {
    letter_tile(letter, pixels);
    video_put_tile(AT(0x8000) + (uint16_t)next_tile * TILE_BYTES, pixels);
    tile_of_letter[letter] = next_tile++;
}

void tilemap_forget_letters(void) {
    letters_fill(tile_of_letter, 0, LETTER_COUNT);
    next_tile = FIRST_LETTER_TILE;
    load_letter(LETTER_SPACE);
}

void tilemap_open(bool is_bitmap) {
    tilemap_is_bitmap = is_bitmap;
    upper_half_control = is_bitmap ? TILES_FROM_8000 : TILES_AROUND_9000;
    tilemap_forget_letters();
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

bool tilemap_put_letter(uint8_t x, uint8_t y, uint8_t letter) {
    if (tilemap_is_bitmap) {
        letter_tile(letter, pixels);
        video_put_tile(bitmap_rows[y] + x * TILE_BYTES, pixels);
        video_put_place(MAP_AT(x, y), OWN_TILE(x, y));
        return true;
    }
    if (tile_of_letter[letter] == 0) {
        if (next_tile == 0) {
            return false;
        }
        load_letter(letter);
    }
    video_put_place(MAP_AT(x, y), tile_of_letter[letter]);
    return true;
}

void tilemap_wipe(uint8_t x, uint8_t y, uint8_t count) {
    static uint8_t *in_map, number;
    video_clear_tiles(bitmap_rows[y] + x * TILE_BYTES, count);
    in_map = MAP_AT(x, y);
    for (number = OWN_TILE(x, y); count > 0; count--) {
        video_put_place(in_map++, PLACE(number++, BITMAP_PALETTE));
    }
}
