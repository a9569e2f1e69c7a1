// Turns a file of art and sound under assets/ into the C that src/core/art.h describes.
// Usage: art NAME FILE. docs/art.md has the format.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "blocks.h"
#include "border.h"
#include "cells.h"
#include "core/art.h"

static const char *const roles[] = {"none",    "dim",  "plain", "p1", "p1-head", "p2",
                                    "p2-head", "food", "bonus", "p3", "p4",      NULL};

static void print_array(const char *name, const Block *block, const uint8_t *bytes, int32_t count) {
    printf("static const uint8_t %s%d[] = {\n", name, block->line);
    print_bytes(bytes, count);
    printf("};\n");
}

// ## Pictures
static uint8_t palette_at(const Block *colors, int32_t x, int32_t y) {
    if (!block_is(colors, "colors")) {
        return 0;
    }
    if (y >= colors->row_count || strspn(colors->rows[y], "01234567") != 20) {
        block_fail(colors, "colors needs 20 digits from 0 to 7 for each row of tiles");
    }
    return (uint8_t)(colors->rows[y][x] - '0');
}

static void print_picture(const Block *block, int32_t rows, int32_t max_tiles) {
    enum { COLUMNS = 20 };
    uint8_t tiles[MAX_TITLE_TILES + 1][TILE_BYTES] = {0};
    uint8_t map[COLUMNS * 18];
    uint8_t palettes[COLUMNS * 18];
    uint8_t count = 0;
    for (int32_t i = 0; i < COLUMNS * rows; i++) {
        block_cut_rows(block, i % COLUMNS * 8, i / COLUMNS * 8, 8, tiles[count]);
        for (map[i] = 0; memcmp(tiles[map[i]], tiles[count], TILE_BYTES) != 0;) {
            map[i]++;
        }
        if (map[i] == count && count++ == max_tiles) {
            block_fail(block, "a title has at most 128 different tiles, and a backdrop 40");
        }
        palettes[i] = palette_at(block + 1, i % COLUMNS, i / COLUMNS);
    }
    print_array("tiles", block, (const uint8_t *)tiles, count * TILE_BYTES);
    print_array("map", block, map, COLUMNS * rows);
    char colors[32] = "0";
    if (block_is(block, "title")) {
        print_array("palettes", block, palettes, COLUMNS * rows);
        snprintf(colors, sizeof colors, "palettes%d", block->line);
    }
    printf("static const Picture picture%d = {%d, %d, %d, tiles%d, map%d, %s};\n", block->line,
           COLUMNS, rows, count, block->line, block->line, colors);
}

static int32_t shape_width(const Block *block) {
    size_t width = 0;
    for (int32_t y = 0; y < block->row_count; y++) {
        width = strlen(block->rows[y]) > width ? strlen(block->rows[y]) : width;
    }
    return (int32_t)width;
}

static int32_t shape_pieces(const Block *block) {
    return (shape_width(block) + 7) / 8 * ((block->row_count + 15) / 16);
}

static void print_strips(const Block *block) {
    uint8_t bytes[MAX_SHAPE_WIDTH / 8 * MAX_SHAPE_HEIGHT * 2] = {0};
    int32_t width = shape_width(block);
    if (width == 0 || width > MAX_SHAPE_WIDTH || block->row_count > MAX_SHAPE_HEIGHT) {
        block_fail(block, "a shape is from 1x1 to 32x48 pixels");
    }
    int32_t height = (block->row_count + 15) / 16 * 16;
    uint8_t *strip = bytes;
    for (int32_t left = 0; left < width; left += 8, strip += (size_t)height * 2) {
        block_cut_rows(block, left, 0, height, strip);
    }
    print_bytes(bytes, (int32_t)(strip - bytes));
    printf("};\n");
}

// ## Looks
static int32_t letter_at(const Block *block, int32_t index) {
    const char *word = block_word(block, index);
    return strcmp(word, "space") == 0 ? ' ' : word[0] & 0x7F;
}

// Whether a block ends in an optional word.
static bool has_flag(const Block *block, int32_t index, const char *flag) {
    return block->word_count > index &&
           block_choice(block, index, (const char *const[]){flag, NULL}) == 0;
}

static void print_shape(const Block *block) {
    printf("{%d, %d, %d, tiles%d, %d, %d, %d},\n", shape_width(block), block->row_count,
           block_number(block, 3, 0, MAX_PALETTES - 1), block->line, block_choice(block, 1, roles),
           letter_at(block, 2), has_flag(block, 4, "round"));
}

static void print_stripe(const Block *block) {
    printf("{");
    for (int32_t i = 1; i <= 4; i++) {
        printf("%d, ", block_number(block, i, 0, 160));
    }
    printf("%d},\n", block_choice(block, 5, (const char *const[]){"solid", "dashed", NULL}));
}

// Prints the look's blocks of one kind as an array, and writes how its struct refers to that.
static void print_parts(const Block *look, const char *kind, const char *type,
                        void (*print)(const Block *), char reference[32]) {
    int32_t count = 0;
    for (const Block *block = look + 1; block->word_count > 0 && !block_is(block, "look");
         block++) {
        if (block_is(block, kind)) {
            if (count++ == 0) {
                printf("static const %s %s%d[] = {\n", type, kind, look->line);
            }
            print(block);
        }
    }
    printf("%s", count > 0 ? "};\n" : "");
    snprintf(reference, 32, count > 0 ? "%s%d, %d" : "0, 0", kind, look->line, count);
}

static void check_shapes(const Block *look) {
    int32_t pieces = 0;
    for (const Block *block = look + 1; block->word_count > 0 && !block_is(block, "look");
         block++) {
        pieces += block_is(block, "shape") ? shape_pieces(block) : 0;
    }
    if (pieces > MAX_SHAPE_PIECES) {
        block_fail(look, "a look's shapes have at most 48 pieces of 8x16 pixels in all");
    }
}

static void print_look(const char *game, const Block *look) {
    char stripes[32];
    char shapes[32];
    char backdrop[32] = "0";
    check_shapes(look);
    print_parts(look, "stripe", "Stripe", print_stripe, stripes);
    print_parts(look, "shape", "Shape", print_shape, shapes);
    if (block_is(look + 1, "backdrop")) {
        snprintf(backdrop, sizeof backdrop, "&picture%d", look[1].line);
    }
    printf("const Look %s_%s_look = {%d, %d, %s, %s, %s};\n", game, block_word(look, 1),
           has_flag(look, 3, "plain"),
           block_choice(look, 2, (const char *const[]){"small", "large", NULL}), backdrop, stripes,
           shapes);
}

// ## Sound
static void print_note(const Block *block, const char *word) {
    static const char names[] = "C D EF G A B";
    const char *name = strchr(names, toupper((unsigned char)word[0]));
    char *rest = (char *)word + 1;
    long pitch = PITCH_REST;
    if (name != NULL) {
        pitch = name - names + (*rest == '#');
        pitch += 12 + 12 * strtol(rest + (*rest == '#'), &rest, 10);
    }
    long frames = *rest == ':' ? strtol(rest + 1, &rest, 10) : 0;
    bool is_in_range =
        name == NULL ? word[0] == '-' : pitch >= PITCH_LOWEST && pitch <= PITCH_HIGHEST;
    if (!is_in_range || frames < 1 || frames > 255 || *rest != '\0') {
        block_fail(block,
                   "a note is like C#4:8, from C2 to B7 and for 1 to 255 frames; a rest is -:8");
    }
    printf("{%ld, %ld},", pitch, frames);
}

static void print_notes(const Block *block) {
    printf("static const Note notes%d[] = {", block->line);
    for (int32_t row = 0; row < block->row_count; row++) {
        char word[16];
        int length;
        for (const char *rest = block->rows[row]; sscanf(rest, "%15s%n", word, &length) == 1;
             rest += length) {
            print_note(block, word);
        }
    }
    printf("{0, 0}};\n");
}

static void print_voices(const Block *blocks, const char *name, int32_t wanted) {
    static const char *const waves[] = {"thin", "reedy", "square", "noise", NULL};
    printf("%s[] = {\n", name);
    EACH_BLOCK(block, blocks) {
        if (block_is(block, "voice")) {
            printf("{%d, %d, %d, notes%d},\n", block_choice(block, 1, waves),
                   block_number(block, 2, 0, 15), block_number(block, 3, 0, 7), block->line);
            wanted--;
        }
    }
    printf("};\n");
    if (wanted != 0) {
        block_fail(blocks, "a game has two voices, and the shared file one for each effect");
    }
}

// ## Whole files
static void print_glyphs(const Block *block) {
    int32_t height = block_number(block, 2, 8, 16);
    printf("const uint8_t %s[][%d] = {\n", block_word(block, 1), height);
    for (int32_t top = 0; top < block->row_count; top += height) {
        for (int32_t left = 0; (size_t)left < strlen(block->rows[top]); left += 9) {
            printf("{");
            for (int32_t y = 0; y < height; y++) {
                uint8_t planes[2];
                block_cut_rows(block, left, top + y, 1, planes);
                printf("%d,", planes[1]);
            }
            printf("},\n");
        }
    }
    printf("};\n");
}

static void print_palette(const Block *block, const char *end) {
    printf("{{");
    for (int32_t i = 1; i <= 4; i++) {
        printf("%d,", block_color(block, i));
    }
    printf("}}%s\n", end);
}

static int32_t print_palettes(const Block *blocks, const char *name) {
    int32_t palettes = 0;
    printf("%s[] = {\n", name);
    EACH_BLOCK(block, blocks) {
        if (block_is(block, "palette")) {
            print_palette(block, ",");
            palettes++;
        }
    }
    printf("};\n");
    if (palettes == 0 || palettes > MAX_PALETTES) {
        block_fail(blocks, "a file has from 1 to 8 palettes");
    }
    return palettes;
}

static void print_game(const char *game, const Block *blocks, const Block *title) {
    int32_t palettes = print_palettes(blocks, "static const Palette palettes");
    print_voices(blocks, "static const Voice tune", 2);
    printf("const Art %s_art = {palettes, %d, HAS_TITLE_PICTURES ? &picture%d : 0, tune};\n", game,
           palettes, title->line);
    EACH_BLOCK(block, blocks) {
        if (block_is(block, "look")) {
            print_look(game, block);
        }
    }
}

int main(int argc, char **argv) {
    static const char *const kinds[] = {"palette", "title",  "colors", "look", "backdrop", "stripe",
                                        "shape",   "voice",  "glyphs", "cell", "walls",    "body",
                                        "sprite",  "border", "super",  NULL};
    if (argc != 3) {
        fprintf(stderr, "usage: art NAME FILE\n");
        return EXIT_FAILURE;
    }
    const Block *blocks = blocks_read(argv[2]);
    const Block *title = NULL;
    bool is_border = false;
    printf("// Made from %s.\n#include \"core/art.h\"\n", argv[2]);
    EACH_BLOCK(block, blocks) {
        block_choice(block, 0, kinds);
        if (block_is(block, "title")) {
            title = block;
            print_picture(block, 9, MAX_TITLE_TILES);
        } else if (block_is(block, "backdrop")) {
            print_picture(block, 18, MAX_BACKDROP_TILES);
        } else if (block_is(block, "shape")) {
            printf("static const uint8_t tiles%d[] = {\n", block->line);
            print_strips(block);
        } else if (block_is(block, "sprite")) {
            printf("const uint8_t sprite_%s[] = {\n", block_word(block, 1));
            print_strips(block);
        } else if (block_is(block, "voice")) {
            print_notes(block);
        } else if (block_is(block, "glyphs")) {
            print_glyphs(block);
        } else if (block_is(block, "super")) {
            printf("const Palette super_board_palette = ");
            print_palette(block, ";");
        }
        is_border |= block_is(block, "border");
    }
    if (is_border) {
        print_border(blocks);
    } else if (title != NULL) {
        print_game(argv[1], blocks, title);
    } else {
        print_voices(blocks, "const Voice sounds", SOUND_COUNT);
        print_palettes(blocks, "const Palette cell_palettes");
        print_cells(blocks);
    }
    return EXIT_SUCCESS;
}
