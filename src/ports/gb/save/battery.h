// The shell's storage, in the cartridge's battery RAM.
#ifndef PORTS_GB_SAVE_BATTERY_H
#define PORTS_GB_SAVE_BATTERY_H

#include "shell/shell.h"

extern const Storage battery_storage;

// At power-on, after `settings_reset`. Converts a save of version 1, and loads the settings.
void battery_open(void);

#endif
