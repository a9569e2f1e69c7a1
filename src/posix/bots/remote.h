// `twobit join --bot`: a bot in a seat of somebody else's match, which waits for nobody.
#ifndef POSIX_BOTS_REMOTE_H
#define POSIX_BOTS_REMOTE_H

#include "net/client.h"
#include "posix/command.h"

// Exits unless the flags make sense.
void remote_check_flags(const Command *command);

// Plays match after match, and prints what happens, until a signal or the host ends that. The
// settings say only where to and who. Returns the exit status.
int remote_run(const Command *command, ClientSettings settings);

#endif
