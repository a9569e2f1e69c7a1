// A host with no screen: it prints the invitation, and then a line for each thing that happens.
#ifndef POSIX_NET_HEADLESS_H
#define POSIX_NET_HEADLESS_H

#include "posix/net/hosting.h"

void headless_log(void *context, const char *line);
void headless_invite(const Invitation *invitation);

// Services the server until a signal ends it. Returns the exit status.
int headless_run(Hosting *hosting, const Invitation *invitation);

#endif
