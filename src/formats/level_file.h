// A level as it was read from a file, with the limits of such a file.
#ifndef FORMATS_LEVEL_FILE_H
#define FORMATS_LEVEL_FILE_H

#include <stdbool.h>

#include "base/capacity.h"
#include "core/level.h"

enum {
    LEVEL_FORMAT = 2, // the newest
    LEVEL_FILE_LIMIT = 256 * 1024,
    LEVEL_NAME_CAPACITY = 128,
    LEVEL_MAX_CELLS = FIELD_MAX_COLUMNS * FIELD_MAX_ROWS,
    LEVEL_MAX_WARNINGS = 16,
    LEVEL_TEXT_CAPACITY = LEVEL_MAX_CELLS + 1024, // enough for what `level_write` writes
};

// Something that a level's maker may not have meant. The level plays all the same.
typedef struct {
    uint32_t line;
    bool has_cell; // whether `x` and `y` say where in the grid, from 0
    uint8_t x, y;
    char text[128];
} LevelWarning;

// `level` points into the rest, so this must stay where it was read.
typedef struct {
    Level level;
    uint16_t walls;
    uint8_t warning_count;
    LevelWarning warnings[LEVEL_MAX_WARNINGS];
    char name[LEVEL_NAME_CAPACITY];
    char hint[4 * LEVEL_MAX_HINT + 1];
    uint8_t runs[LEVEL_MAX_CELLS];
    LevelFeature features[LEVEL_MAX_CELLS + LEVEL_MAX_ITEMS + LEVEL_MAX_WARP_CELLS];
} LevelFile;

#endif
