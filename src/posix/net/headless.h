// A host with no screen: it prints the invitation, and then a line for each thing that happens.
#ifndef POSIX_NET_HEADLESS_H
#define POSIX_NET_HEADLESS_H

#include "posix/net/server.h"

void headless_log(const char *line);

// Services the open server until a signal ends it. Returns the exit status.
int headless_run(const Invitation *invitation);

#endif
