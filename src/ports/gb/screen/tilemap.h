// The background: 20x18 places, each showing a tile in a palette.
//
// Usually places share tiles. The lower 128 are the scene's pictures, and the upper 128 are a cache
// of letters. For a field of small cells, each place has a tile of its own, which makes a bitmap.
#ifndef PORTS_GB_SCREEN_TILEMAP_H
#define PORTS_GB_SCREEN_TILEMAP_H

#include "tiles/letters.h"

#define MAP_AT(x, y) (AT(0x9800) + (uint16_t)(y)*32 + (x))
#define SHARED_TILE(number) (AT(0x9000) + (uint16_t)(number)*TILE_BYTES)

// The first letter in the cache is always a space.
enum { FIRST_LETTER_TILE = 128, EMPTY_TILE = FIRST_LETTER_TILE };

// In a bitmap the cells have this palette, and the letters keep palette 0.
enum { BITMAP_PALETTE = 1 };
extern bool tilemap_is_bitmap;
extern uint8_t *const bitmap_rows[TILE_ROWS];

void tilemap_open(bool is_bitmap);
void tilemap_load(uint8_t first, const Picture *picture);

// Returns false if the cache is full. Every letter on screen must then be put again.
bool tilemap_put_letter(uint8_t x, uint8_t y, uint8_t letter);
void tilemap_forget_letters(void);

// Leaves only the ground in so many places of a bitmap's row.
void tilemap_wipe(uint8_t x, uint8_t y, uint8_t count);

#endif
