// The cartridge's store, in its battery RAM: `battery.c` has the settings, `tables.c` the high
// scores and `suspended.c` the unfinished games.
#ifndef PORTS_GB_SAVE_BATTERY_H
#define PORTS_GB_SAVE_BATTERY_H

#include "shell/shell.h"

// At power-on, after `settings_reset`. Converts a save of version 1, and loads the settings.
void battery_open(void);
void battery_save_settings(void);

// Once a frame, after all else: saves the game in play every few seconds, as time allows.
extern uint8_t battery_frames_to_save;
void battery_save_some(void);

// The save needs this frame, so whatever can wait should.
extern bool battery_is_urgent;

static inline void battery_update(void) {
    if (--battery_frames_to_save == 0) {
        battery_save_some();
    }
}

// Looks at each table once, before any other is read or stored.
void tables_open(void);

// Stores the table of version 1 that is in `record` as one of today's.
bool tables_convert_old(void);

#endif
