// What a match on this machine leaves behind: its replay, its place in a table, and itself if it
// is unfinished. A score is saved at once, under the last initials, and renamed if new ones come.
#ifndef SHELL_OUTCOME_H
#define SHELL_OUTCOME_H

#include "shell/port.h"

// Only a match with a person in it, and no program, is ranked or suspended.
bool outcome_counts(const Setup *setup);

// For the shown match, once it has started.
void outcome_begin(uint32_t game_id);

// From now on it is worth more than a suspended game that is already there.
void outcome_note_progress(void);

// Suspends it, or if it has ended enters its result. `outcome_close` saves its replay too.
void outcome_save(void);
void outcome_close(void);

uint8_t outcome_rank(void); // or TABLE_ROWS
bool outcome_has_failed(void);
void outcome_rename(const char *initials);

#endif
