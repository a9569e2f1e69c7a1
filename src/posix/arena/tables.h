// The standings as tables, with the best first.
#ifndef POSIX_ARENA_TABLES_H
#define POSIX_ARENA_TABLES_H

#include "posix/arena/standings.h"

// All that is known, under a heading.
void tables_print(const Standings *standings);
void tables_print_csv(const Standings *standings);

// The main table and a progress bar, in place of the last, if standard error is a terminal.
void tables_show_live(const Standings *standings);
void tables_hide_live(void);

#endif
