// The store's medium, which is the data folder; and the shell's port, as far as it is files, clocks
// and child processes.
#ifndef POSIX_STORAGE_H
#define POSIX_STORAGE_H

#include "shell/port.h"

// Opens the store. Every hook is filled in, and the front end adds its own options.
Port *storage_port(void);

// Waits for a write that is still under way, and closes the store.
void storage_close(void);

#endif
