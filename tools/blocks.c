#include "blocks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void block_fail(const Block *block, const char *cause) {
    fprintf(stderr, "%s:%d: %s\n", block->path, block->line, cause);
    exit(EXIT_FAILURE);
}

static void read_words(Block *block, char *line) {
    for (char *word = strtok(line, " \t"); word != NULL; word = strtok(NULL, " \t")) {
        if (block->word_count == MAX_WORDS) {
            block_fail(block, "too many words");
        }
        block->words[block->word_count++] = strdup(word);
    }
}

const Block *blocks_read(const char *path) {
    static Block blocks[MAX_BLOCKS + 1];
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    int32_t count = 0;
    char buffer[1024];
    for (int32_t number = 1; fgets(buffer, sizeof buffer, file) != NULL; number++) {
        char *line = buffer + (strncmp(buffer, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
        line += strspn(line, " \t");
        for (size_t n = strlen(line); n > 0 && strchr(" \t\r\n", line[n - 1]) != NULL; n--) {
            line[n - 1] = '\0';
        }
        Block *next = &blocks[count];
        *next = (Block){.path = path, .line = number};
        if (line[0] == '|') {
            if (count == 0 || next[-1].row_count == MAX_ROWS) {
                block_fail(next, "a row must follow a line of words, with at most 160 to a block");
            }
            next[-1].rows[next[-1].row_count++] = strdup(line + 1);
        } else if (line[0] != '\0' && line[0] != ';') {
            if (count++ == MAX_BLOCKS) {
                block_fail(next, "more than 256 blocks");
            }
            read_words(next, line);
        }
    }
    fclose(file);
    blocks[count] = (Block){.path = path};
    return blocks;
}

bool block_is(const Block *block, const char *kind) {
    return block->word_count > 0 && strcasecmp(block->words[0], kind) == 0;
}

const char *block_word(const Block *block, int32_t index) {
    if (index >= block->word_count) {
        block_fail(block, "a word is missing; docs/art.md has the form of each block");
    }
    return block->words[index];
}

int32_t block_number(const Block *block, int32_t index, int32_t least, int32_t most) {
    char *end;
    long number = strtol(block_word(block, index), &end, 10);
    if (*end != '\0' || number < least || number > most) {
        char cause[80];
        snprintf(cause, sizeof cause, "word %d must be a number from %d to %d", index + 1, least,
                 most);
        block_fail(block, cause);
    }
    return (int32_t)number;
}

int32_t block_choice(const Block *block, int32_t index, const char *const *choices) {
    char cause[256];
    int32_t length = snprintf(cause, sizeof cause, "word %d must be one of:", index + 1);
    for (int32_t i = 0; choices[i] != NULL; i++) {
        if (strcasecmp(block_word(block, index), choices[i]) == 0) {
            return i;
        }
        length += snprintf(cause + length, sizeof cause - (size_t)length, " %s", choices[i]);
    }
    block_fail(block, cause);
}

uint8_t block_shade(const Block *block, int32_t x, int32_t y) {
    static const char shades[] = ".-+#";
    if (y >= block->row_count || (size_t)x >= strlen(block->rows[y])) {
        return 0;
    }
    const char *shade = strchr(shades, block->rows[y][x]);
    if (shade == NULL) {
        block_fail(block, "a pixel of this block is none of . - + #");
    }
    return (uint8_t)(shade - shades);
}

void print_bytes(const uint8_t *bytes, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        printf("%d,%s", bytes[i], i % 16 == 15 ? "\n" : "");
    }
}

void block_cut_rows(const Block *block, int32_t left, int32_t top, int32_t height, uint8_t *bytes) {
    for (int32_t y = 0; y < height; y++, bytes += 2) {
        bytes[0] = bytes[1] = 0;
        for (int32_t x = 0; x < 8; x++) {
            uint8_t shade = block_shade(block, left + x, top + y);
            bytes[0] = (uint8_t)(bytes[0] << 1 | (shade & 1));
            bytes[1] = (uint8_t)(bytes[1] << 1 | shade >> 1);
        }
    }
}

uint16_t block_color(const Block *block, int32_t index) {
    const char *word = block_word(block, index);
    if (strspn(word, "0123456789abcdefABCDEF") != 6 || word[6] != '\0') {
        block_fail(block, "a palette is four colours like 1a2b3c");
    }
    unsigned long rgb = strtoul(word, NULL, 16);
    return (uint16_t)((rgb >> 19 & 31) | (rgb >> 11 & 31) << 5 | (rgb >> 3 & 31) << 10);
}
