// Settings and scores in the cartridge's battery RAM.
#ifndef PORTS_GB_BATTERY_H
#define PORTS_GB_BATTERY_H

#include "shell/shell.h"

// Leaves `shell_settings` as it is if none are stored.
void battery_load_settings(void);

void battery_keep_settings(void);
void battery_read_table(const Setup *setup, Table *table);
bool battery_keep_outcome(const Setup *setup, const Outcome *outcome);

#endif
