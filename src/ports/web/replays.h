// The recording of the game on screen, and all that is stored as a replay: the last game, high
// scores' games, and suspended ones.
#ifndef PORTS_WEB_REPLAYS_H
#define PORTS_WEB_REPLAYS_H

#include "match/match.h"

extern Replay replays_recording;

void replays_save_last(void);
void replays_watch_last(const Setup *setup);

// A high score's replay is kept under a number, which is 0 if there is no memory to write it in.
uint32_t replays_recording_number(void);
void replays_keep_recording(uint32_t number);
void replays_forget(uint32_t number);
void replays_watch_kept(uint32_t number);

// For the shell's `Storage`.
bool replays_suspend(const Match *match, uint32_t game_id);
bool replays_has_suspended(const Game *game, const Mode *mode);
const char *replays_load_suspended(const Game *game, const Mode *mode, Setup *setup,
                                   uint32_t *game_id);
void replays_restore(Match *match);
void replays_discard_suspended(const Game *game, const Mode *mode);

#endif
