// Suspended games in the battery RAM. shell/port.h says what these do.
//
// Playing a replay through would take a Game Boy minutes, so it keeps a snapshot. That goes into an
// area that no game uses, and counts only once the mode's record points to it.
#ifndef PORTS_GB_SAVE_SUSPENDED_H
#define PORTS_GB_SAVE_SUSPENDED_H

#include "match/match.h"

bool suspended_store(const Match *match, uint32_t game_id);
bool suspended_exists(const Game *game, const Mode *mode);
const char *suspended_load(const Game *game, const Mode *mode, Setup *setup, uint32_t *game_id);
void suspended_restore(Match *match);
void suspended_discard(const Game *game, const Mode *mode);

#endif
