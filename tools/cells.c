#include "cells.h"

#include <stdio.h>
#include <string.h>

#include "core/art.h"
#include "core/pad.h"

enum { ACROSS = PAD_LEFT | PAD_RIGHT, UPRIGHT = PAD_UP | PAD_DOWN };

// The column at which each picture of a block begins.
enum { CELL_SECOND_FRAME = 9, CELL_MEDIUM = 18, CELL_SMALL = 23 };
enum { STRAIGHT = 0, CORNER = 9, TAIL = 18, HEAD = 27, MEDIUM_BODY = 45, MEDIUM_HEAD = 50 };
enum { SMALL_BODY = 60, SMALL_HEAD = 63 };

// Turns are made of these, in this order.
enum { AS_DRAWN = 0, TRANSPOSE = 1, MIRROR = 2, FLIP = 4 };

typedef struct {
    int32_t size;
    uint8_t shades[8][8];
} Square;

static Square cut(const Block *block, int32_t left, int32_t size, int32_t turn) {
    Square square = {.size = size};
    for (int32_t y = 0; y < size; y++) {
        for (int32_t x = 0; x < size; x++) {
            int32_t u = turn & MIRROR ? size - 1 - x : x;
            int32_t v = turn & FLIP ? size - 1 - y : y;
            square.shades[y][x] = turn & TRANSPOSE ? block_shade(block, left + v, u)
                                                   : block_shade(block, left + u, v);
        }
    }
    return square;
}

static void print_square(Square square) {
    printf("{");
    for (int32_t y = 0; y < square.size; y++) {
        uint8_t planes[2] = {0};
        for (int32_t x = 0; x < 8; x++) {
            uint8_t shade = square.shades[y][x % square.size];
            planes[0] = (uint8_t)(planes[0] << 1 | (shade & 1));
            planes[1] = (uint8_t)(planes[1] << 1 | shade >> 1);
        }
        print_bytes(planes, 2);
    }
    printf("},");
}

static void print_art(const Block *block, Square tile, Square medium, Square small, bool moves) {
    printf("{");
    print_square(tile);
    print_square(medium);
    print_square(small);
    printf("%d, %d, {0}},\n", block_number(block, 1, 1, MAX_PALETTES - 1), moves);
}

static void print_plain(const Block *block) {
    Square first = cut(block, 0, 8, AS_DRAWN);
    Square second = cut(block, CELL_SECOND_FRAME, 8, AS_DRAWN);
    print_art(block, first, cut(block, CELL_MEDIUM, 4, AS_DRAWN),
              cut(block, CELL_SMALL, 2, AS_DRAWN),
              memcmp(first.shades, second.shades, sizeof first.shades) != 0);
}

// Each quarter depends on the two neighbours that it touches.
static void print_wall(const Block *block, int32_t joins) {
    Square tile = {.size = 8};
    for (int32_t y = 0; y < 8; y++) {
        for (int32_t x = 0; x < 8; x++) {
            bool across = joins & (x < 4 ? PAD_LEFT : PAD_RIGHT);
            bool upright = joins & (y < 4 ? PAD_UP : PAD_DOWN);
            tile.shades[y][x] = block_shade(block, 9 * (across + 2 * upright) + x, y);
        }
    }
    print_art(block, tile, (Square){.size = 4}, (Square){.size = 2}, false);
}

// What turns a picture that points right to an arrow.
static int32_t turn_to(int32_t arrow) {
    return (arrow & UPRIGHT ? TRANSPOSE : 0) | (arrow == PAD_LEFT ? MIRROR : 0) |
           (arrow == PAD_UP ? FLIP : 0);
}

static Square body_tile(const Block *block, int32_t joins) {
    if ((joins & (joins - 1)) == 0) {
        return cut(block, TAIL, 8, turn_to(joins));
    }
    if (!(joins & ACROSS) || !(joins & UPRIGHT)) {
        return cut(block, STRAIGHT, 8, turn_to(joins));
    }
    return cut(block, CORNER, 8, (joins & PAD_LEFT ? MIRROR : 0) | (joins & PAD_UP ? FLIP : 0));
}

// At 4x4 a gap to the right and below, where nothing joins, keeps the folds of a snake apart.
static void print_body(const Block *block, int32_t joins) {
    Square medium = cut(block, MEDIUM_BODY, 4, AS_DRAWN);
    for (int32_t i = 0; i < 4; i++) {
        medium.shades[i][3] = joins & PAD_RIGHT && i < 3 ? medium.shades[i][3] : 0;
        medium.shades[3][i] = joins & PAD_DOWN && i < 3 ? medium.shades[3][i] : 0;
    }
    print_art(block, body_tile(block, joins), medium, cut(block, SMALL_BODY, 2, AS_DRAWN), false);
}

static void print_head(const Block *block, int32_t part) {
    int32_t turn = turn_to(1 << part % 4);
    bool has_crashed = part >= PART_CRASHED_HEAD;
    print_art(block, cut(block, HEAD + 9 * has_crashed, 8, turn),
              cut(block, MEDIUM_HEAD + 5 * has_crashed, 4, turn),
              cut(block, SMALL_HEAD, 2, AS_DRAWN), false);
}

static void print_snake(const Block *block, int32_t seat) {
    printf("#if MAX_SEATS > %d\n", seat);
    for (int32_t part = 0; part < PART_COUNT; part++) {
        (part < PART_HEAD ? print_body : print_head)(block, part);
    }
    printf("#endif\n");
}

void print_cells(const Block *blocks) {
    int32_t cells = 0;
    int32_t seats = 0;
    printf("const CellArt cell_art[] = {\n");
    EACH_BLOCK(block, blocks) {
        if (block_is(block, "cell")) {
            print_plain(block);
            cells++;
        } else if (block_is(block, "walls") && cells == CELL_WALLS) {
            for (int32_t joins = 0; joins < 16; joins++, cells++) {
                print_wall(block, joins);
            }
        } else if (block_is(block, "body") && cells == CELL_BODIES) {
            print_snake(block, seats++);
        }
    }
    if (cells != CELL_BODIES || seats != MAX_SEATS) {
        block_fail(blocks, "a game needs a title; the shared file needs a cell for each kind and "
                           "the edge, then the walls, then a body for each seat");
    }
    printf("};\nconst uint8_t cell_second_frames[][TILE_BYTES] = {\n");
    EACH_BLOCK(block, blocks) {
        if (block_is(block, "cell")) {
            print_square(cut(block, CELL_SECOND_FRAME, 8, AS_DRAWN));
        }
    }
    printf("};\n");
}
