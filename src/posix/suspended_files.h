// Suspended games on disk, one for each mode. These are hooks of the shell's `Storage`.
#ifndef POSIX_SUSPENDED_FILES_H
#define POSIX_SUSPENDED_FILES_H

#include "match/match.h"

bool suspended_save(const Match *match, uint32_t game_id);
bool suspended_exists(const Game *game, const Mode *mode);
const char *suspended_load(const Game *game, const Mode *mode, Setup *setup, uint32_t *game_id);
void suspended_restore(Match *match);
void suspended_discard(const Game *game, const Mode *mode);

// Finds the game that was suspended last, of one game or mode unless that is NULL. Exits if there
// is none, or it cannot be loaded.
void suspended_find_latest(const Game *only_game, const char *only_mode, Setup *setup);

#endif
