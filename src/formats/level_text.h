// Level files: twobit's two formats, nsnake's and GNOME Nibbles'. docs/levels.md describes them.
#ifndef FORMATS_LEVEL_TEXT_H
#define FORMATS_LEVEL_TEXT_H

#include "base/reader.h"
#include "formats/level_file.h"

// Tells the formats apart by the text alone. `name` serves if the file gives none.
bool level_read(LevelFile *file, Slice text, Slice name, Fault *fault);

// Reads a level that stands inside another file, up to its line "end".
bool level_read_within(LevelFile *file, Reader *reader);

// In the level's own format, or in format 2 if it was GNOME's. It reads back as the same level.
void level_write(const Level *level, Writer *writer);
void level_write_grid(const Level *level, Writer *writer);

// In one block, for `memory_free`. It is NULL for NULL, and if memory has run out.
Level *level_copy(const Level *level);

uint16_t level_run_count(const Level *level);

// Of everything but the name and the hint.
uint32_t level_checksum(const Level *level);

#endif
