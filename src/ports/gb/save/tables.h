// High-score tables in the battery RAM. shell/port.h says what these do.
#ifndef PORTS_GB_SAVE_TABLES_H
#define PORTS_GB_SAVE_TABLES_H

#include "store/table.h"

void tables_read(const Setup *setup, Table *table);
bool tables_save_outcome(const Setup *setup, const Outcome *outcome);
uint16_t tables_count(const Game *game);
const char *tables_at(const Game *game, uint16_t index, Table *table);

// Stores the table of version 1 that is in `record` as one of today's.
bool tables_convert_old(void);

#endif
