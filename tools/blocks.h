// Reads a file under assets/ as blocks: a line of words, then rows that each begin with '|'.
#ifndef TOOLS_BLOCKS_H
#define TOOLS_BLOCKS_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_WORDS = 8, MAX_ROWS = 160, MAX_BLOCKS = 256 };

typedef struct {
    const char *path;
    int32_t line;
    int32_t word_count, row_count;
    const char *words[MAX_WORDS];
    const char *rows[MAX_ROWS];
} Block;

// The list ends with a block of no words.
const Block *blocks_read(const char *path);

#define EACH_BLOCK(block, first)                                                                   \
    for (const Block *block = (first); block->word_count > 0; block++) // NOLINT

bool block_is(const Block *block, const char *kind);
const char *block_word(const Block *block, int32_t index);
int32_t block_number(const Block *block, int32_t index, int32_t least, int32_t most);

// The position of a word in a list that ends with NULL.
int32_t block_choice(const Block *block, int32_t index, const char *const *choices);

// The shade, 0 to 3, of a pixel in the rows. Beyond them it is 0.
uint8_t block_shade(const Block *block, int32_t x, int32_t y);

// Rows of two planes, 8 pixels wide.
void block_cut_rows(const Block *block, int32_t left, int32_t top, int32_t height, uint8_t *bytes);

// With five bits each of red, green and blue.
uint16_t block_color(const Block *block, int32_t index);

_Noreturn void block_fail(const Block *block, const char *cause);

// As the elements of a C array.
void print_bytes(const uint8_t *bytes, int32_t count);

#endif
