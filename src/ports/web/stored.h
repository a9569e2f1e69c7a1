// Settings and scores in the browser's storage. docs/browser.md describes the keys.
//
// That storage has no locks, and a tab may see another's writes late. So no tab ever rewrites a
// text that holds another's work: each setting has a key of its own, and so have each visit's
// scores.
#ifndef PORTS_WEB_STORED_H
#define PORTS_WEB_STORED_H

#include "formats/score_text.h"
#include "shell/shell.h"

// Its value is in `shell_settings.port`.
enum { OPTION_SOUND };

// stored.c
//
// Reads a text into the shared room. It is empty if there is none.
Slice stored_read(const char *key);

// Reports a text that could not be understood. Returns whether its key is now free.
bool stored_reject(const char *key, const Fault *fault);

// settings.c
void settings_load(void);
void settings_keep(void);

// scores.c
void scores_open(uint32_t unix_time, uint32_t chance);
void scores_gather(const Setup *setup, StoredTable *gathered);
bool scores_keep(const Setup *setup, const Outcome *outcome);

// Stores a score that is not final, in case the page never runs again.
void scores_keep_unfinished(const Setup *setup, const Outcome *outcome);

#endif
