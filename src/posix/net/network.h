// `twobit host` and `twobit join`, and the title screen's buttons for the same.
#ifndef POSIX_NET_NETWORK_H
#define POSIX_NET_NETWORK_H

#include "posix/command.h"

// For any command with a screen. For these two it also opens the sockets, or exits.
void network_prepare(const Command *command, const Setup *setup, const Port *port);

// Once the shell is open. `quit` is called if `join` is turned away.
void network_begin(void (*quit)(void));

// A game that was left by quitting may still be on its way to a server's table. This waits a
// moment.
void network_send_entries(void);

// Returns false, and says why, if the last connection failed or a result could not be kept.
bool network_end(void);

// `host --headless`, until a signal ends it. Returns the exit status.
int network_run_headless(const Command *command, const Setup *setup, const Port *port);

// `join --bot`, likewise.
int network_run_bot(const Command *command);

#endif
