// Settings and scores in the browser's storage. docs/browser.md describes the keys.
//
// That storage has no locks, and a tab may see another's writes late. So no tab ever rewrites a
// text that holds another's work: each setting has a key of its own, and so have each visit's
// scores.
#ifndef PORTS_WEB_STORED_H
#define PORTS_WEB_STORED_H

#include "shell/shell.h"
#include "store/score_text.h"

// stored.c
//
// Reads a text into the shared buffer. It is empty if there is none.
Slice stored_read(const char *key);

// Reports a text that could not be understood. Returns whether its key is now free.
bool stored_reject(const char *key, const Fault *fault);

// A fault's line and cause. The text holds until the next call.
const char *fault_text(const Fault *fault);

// settings.c
void settings_load(const Port *port);
void settings_save(const Port *port);

// scores.c: for the shell's `Storage`.
void scores_open(uint32_t unix_time, uint32_t chance);
void scores_read_table(const Setup *setup, Table *table);
bool scores_save_outcome(const Setup *setup, const Outcome *outcome);
uint16_t scores_table_count(const Game *game);
const char *scores_table_at(const Game *game, uint16_t index, Table *table);
void scores_watch(const Game *game, uint16_t index, uint8_t rank);

#endif
