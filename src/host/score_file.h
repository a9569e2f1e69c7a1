// The high scores on disk, with the replay of each.
#ifndef HOST_SCORE_FILE_H
#define HOST_SCORE_FILE_H

#include "formats/score_text.h"

void score_file_find(const Setup *setup, StoredTable *stored);

// Adds an outcome, and keeps its replay for as long as its score stands. Warns if it cannot.
bool score_file_add(const Setup *setup, const Outcome *outcome, Slice replay);

// `twobit scores`. Returns the exit status.
int score_file_report(void);

#endif
