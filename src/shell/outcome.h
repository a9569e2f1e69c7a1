// What a match on this machine leaves behind: its replay, its place in a table, and itself if it
// is unfinished. A score is saved at once, under the last initials, and renamed as new ones come.
#ifndef SHELL_OUTCOME_H
#define SHELL_OUTCOME_H

#include "shell/state.h"

// Only a match with a person in it, and no program, is ranked or suspended; and a trial never is.
bool outcome_counts(const Plan *plan);

// For the shown match, once it has started or been restored.
void outcome_begin(bool is_continued);

// After each of its frames. It stores a result at once, and a game in play now and then.
void outcome_follow(void);

// A game is worth keeping once it has been played for five seconds.
bool outcome_is_worth_keeping(void);

// Suspends it, or if it has ended enters its result. `outcome_close` saves its replay too.
void outcome_save(void);
void outcome_close(void);

void outcome_rename(const char *initials);

#endif
