#include "border.h"

#include <stdio.h>
#include <string.h>

#include "core/art.h"

enum { COLUMNS = 32, ROWS = 28, SCREEN_LEFT = 6, SCREEN_TOP = 5 };

// A border has palettes 4 to 6, of 16 colours. We cut each into four, and leave out the first,
// which begins with the clear colour.
enum { FIRST_PALETTE = 4, COLORS_AT = 0x400 };

static uint8_t tiles[BORDER_TILES + 1][2 * TILE_BYTES]; // the first is clear
static int32_t tile_count = 1;
static uint16_t map[BORDER_MAP_BYTES / 2];

static uint16_t place_of(const Block *block, int32_t left, int32_t top) {
    int32_t palette = block_number(block, 5, 0, MAX_PALETTES - 1);
    int32_t quarter = 1 + palette % 3;
    uint8_t *tile = tiles[tile_count];
    block_cut_rows(block, left, top, 8, tile);
    for (int32_t i = 0; i < TILE_BYTES; i++) {
        tile[TILE_BYTES + i] = quarter >> i % 2 & 1 ? 0xFF : 0;
    }
    int32_t number = 0;
    while (memcmp(tiles[number], tile, sizeof *tiles) != 0) {
        number++;
    }
    if (number == tile_count && tile_count++ == BORDER_TILES) {
        block_fail(block, "a border has at most 127 different tiles");
    }
    return (uint16_t)((FIRST_PALETTE + palette / 3) << 10 | number);
}

static void paint(const Block *block) {
    int32_t left = block_number(block, 1, 0, COLUMNS - 1);
    int32_t top = block_number(block, 2, 0, ROWS - 1);
    int32_t columns = block_number(block, 3, 1, COLUMNS - left);
    int32_t rows = block_number(block, 4, 1, ROWS - top);
    int32_t width = block->row_count > 0 ? (int32_t)strlen(block->rows[0]) : 0;
    if (width == 0 || width % 8 != 0 || block->row_count % 8 != 0) {
        block_fail(block, "a piece of a border is whole tiles of 8x8 pixels");
    }
    for (int32_t y = 0; y < rows; y++) {
        for (int32_t x = 0; x < columns; x++) {
            map[(top + y) * COLUMNS + left + x] =
                place_of(block, x * 8 % width, y * 8 % block->row_count);
        }
    }
}

void print_border(const Block *blocks) {
    int32_t palette = 0;
    EACH_BLOCK(block, blocks) {
        if (block_is(block, "border")) {
            paint(block);
        } else if (block_is(block, "palette") && palette < MAX_PALETTES) {
            for (int32_t shade = 0; shade < 4; shade++) {
                map[COLORS_AT + palette / 3 * 16 + (1 + palette % 3) * 4 + shade] =
                    block_color(block, 1 + shade);
            }
            palette++;
        }
    }
    for (int32_t i = 0; i < 20 * 18; i++) {
        map[(SCREEN_TOP + i / 20) * COLUMNS + SCREEN_LEFT + i % 20] = FIRST_PALETTE << 10;
    }
    // A line of one more row shows at times.
    memcpy(&map[(size_t)ROWS * COLUMNS], map, COLUMNS * sizeof *map);
    printf("const uint8_t border_tiles[BORDER_TILES * 2 * TILE_BYTES] = {\n");
    print_bytes((const uint8_t *)tiles, tile_count * 2 * TILE_BYTES);
    printf("};\nconst uint16_t border_map[] = {\n");
    for (size_t i = 0; i < sizeof map / sizeof *map; i++) {
        printf("%d,", map[i]);
    }
    printf("};\n");
}
