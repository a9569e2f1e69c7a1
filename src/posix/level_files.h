// Level files on disk, and folders of them, which play as campaigns.
#ifndef POSIX_LEVEL_FILES_H
#define POSIX_LEVEL_FILES_H

#include "formats/level_text.h"
#include "shell/port.h"

// What `--level` names: a file, a folder, or an installed level or campaign. For a campaign,
// `level` is its first.
typedef struct {
    const Level *level;
    const Campaign *campaign; // or NULL
} LevelChoice;

// `game` has the built-in levels, and may be NULL. Exits with the cause if there is no such level.
// What it returns holds until the next call.
LevelChoice level_find(const Game *game, const char *text);

// The files and the folders in the user's levels folder, by name, and then NULL. A faulty one is
// warned of.
const Level *user_level(uint8_t index);
const Campaign *user_campaign(uint8_t index);

// The campaign whose id this is, or NULL if that folder is gone. It holds until the next call.
const Campaign *campaign_in_folder(const char *path);

// `twobit level FILE`, or the same for each level of a folder. Returns the exit status.
int level_report(const char *text);

// `twobit level NAME --print`: any level that `--level` can name, as a file.
int level_print(const char *text);

#endif
