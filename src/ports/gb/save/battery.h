// The cartridge's store, in its battery RAM: `battery.c` has the settings, `tables.c` the high
// scores and `suspended.c` the unfinished games.
#ifndef PORTS_GB_SAVE_BATTERY_H
#define PORTS_GB_SAVE_BATTERY_H

#include "shell/shell.h"

// At power-on, after `settings_reset`. Converts a save of version 1, and loads the settings.
void battery_open(void);
void battery_save_settings(void);

// Stores the table of version 1 that is in `record` as one of today's.
bool tables_convert_old(void);

#endif
