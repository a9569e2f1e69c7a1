// Level files on disk.
#ifndef HOST_LEVEL_FILES_H
#define HOST_LEVEL_FILES_H

#include "formats/level_text.h"

bool level_load(LevelFile *level, const char *path, Fault *fault);

// The levels in the user's data directory, by file name, and then NULL. A faulty one is warned of.
const Level *user_level(uint8_t index);

// `twobit level FILE`. Returns the exit status.
int level_report(const char *path);

#endif
