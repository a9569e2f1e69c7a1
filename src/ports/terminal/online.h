// `twobit host` and `twobit join`: a network session on the terminal's screen.
#ifndef PORTS_TERMINAL_ONLINE_H
#define PORTS_TERMINAL_ONLINE_H

#include "host/command.h"

// Before the terminal is taken over: opens the socket, or gives up. `setup` is the host's.
void online_prepare(const Command *command, const Setup *setup);

// Once the shell is open.
void online_begin(void);

// Returns false if no match came about, or one broke off.
bool online_end(void);

#endif
