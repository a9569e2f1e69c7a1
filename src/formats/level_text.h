// Level files: twobit's two formats, nsnake's and GNOME Nibbles'. docs/levels.md describes them.
#ifndef FORMATS_LEVEL_TEXT_H
#define FORMATS_LEVEL_TEXT_H

#include "base/capacity.h"
#include "base/reader.h"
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

// What the reader has to tell a level's maker.
typedef struct {
    uint16_t walls;
    uint8_t warning_count;
    LevelWarning warnings[LEVEL_MAX_WARNINGS];
    bool has_error_cell; // whether the level is refused for one cell
    uint8_t error_x, error_y;
} LevelReport;

// Returns the level in one block, for `memory_free`; or NULL, with the error. It tells the formats
// apart by the text alone. `name` serves if the file gives none, and `report` may be NULL.
Level *level_read(Slice text, Slice name, LevelReport *report, ParseError *error);

// Reads a level that stands inside another file, up to its line "end".
Level *level_read_within(Reader *reader);

// It reads back as the same level. So one of format 1 stays in that format, which is part of its
// meaning: it has another checksum, and version 1 of the rules plays no other.
void level_write(const Level *level, Writer *writer);
void level_write_grid(const Level *level, Writer *writer);

// In one block, for `memory_free`. It is NULL for NULL, and if memory has run out.
Level *level_copy(const Level *level);

uint16_t level_run_count(const Level *level);

// Of everything but the name and the hint.
uint32_t level_checksum(const Level *level);

#endif
