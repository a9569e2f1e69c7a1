// The shell's port, as far as it is files, clocks and child processes.
#ifndef POSIX_STORAGE_H
#define POSIX_STORAGE_H

#include "shell/port.h"

// Every hook is filled in. The front end adds its own options.
Port *storage_port(void);

// The port's one action, for a front end that lists more.
void watch_last_replay(const Setup *setup);

#endif
