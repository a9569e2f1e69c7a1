// The terminal port, for whoever runs it: `main`, or the server for a visitor.
#ifndef PORTS_TERMINAL_LOOP_H
#define PORTS_TERMINAL_LOOP_H

#include "shell/port.h"

// `storage_port`, with the terminal's options.
Port *terminal_port(void);

// Runs the shell, which is open, on the terminal, which is too. It closes both, and returns the
// exit status. Print `shared` afterwards, where any terminal can select it, unless it is empty.
int terminal_run(Text *shared);

void terminal_quit(void);

#endif
