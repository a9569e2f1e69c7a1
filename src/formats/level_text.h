// Level files: nsnake's format, with a size and a second start. docs/levels.md describes it.
#ifndef FORMATS_LEVEL_TEXT_H
#define FORMATS_LEVEL_TEXT_H

#include "core/capacity.h"
#include "core/level.h"
#include "formats/reader.h"

enum { LEVEL_FILE_LIMIT = 256 * 1024, LEVEL_NAME_CAPACITY = 128 };

// `level` points into the rest, so this must stay where it was read.
typedef struct {
    Level level;
    uint16_t walls;
    char name[LEVEL_NAME_CAPACITY];
    uint8_t runs[FIELD_MAX_COLUMNS * FIELD_MAX_ROWS];
} LevelFile;

// `name` serves if the file gives none.
bool level_read(LevelFile *file, Slice text, Slice name, Fault *fault);

// Reads a level that stands inside another file, up to its line "end".
bool level_read_within(LevelFile *file, Reader *reader);

void level_write(const Level *level, Writer *writer);
void level_write_grid(const Level *level, Writer *writer);

uint16_t level_run_count(const Level *level);

// Of everything but the name.
uint32_t level_checksum(const Level *level);

#endif
