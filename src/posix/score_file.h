// The high scores on disk, with the replay of each.
#ifndef POSIX_SCORE_FILE_H
#define POSIX_SCORE_FILE_H

#include "store/score_text.h"

// The slices of a table that these give are no longer valid.
void score_file_find(const Setup *setup, StoredTable *stored);

// As `scores_count` and `scores_at`. The title holds until the next call.
uint16_t score_file_count(const Game *game);
const char *score_file_at(const Game *game, uint16_t index, StoredTable *stored);

// Adds an outcome, and keeps its replay for as long as its score stands. Warns if it cannot.
bool score_file_add(const Setup *setup, const Outcome *outcome, Slice replay);

// `twobit scores`. Returns the exit status.
int score_file_report(void);

#endif
