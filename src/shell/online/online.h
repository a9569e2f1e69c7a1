// # Playing over a network, as a port sees it
//
// The screens here are always a guest's. Whoever hosts is a guest of their own host, over a link
// within the program. A port supplies the transport and the clock; the screens service both.
#ifndef SHELL_ONLINE_ONLINE_H
#define SHELL_ONLINE_ONLINE_H

#include "shell/online/network.h"

// Before any of the others.
void online_use(const Network *network);

// Dials, and shows the lobby. Matches are recorded in the port's `Storage.recording`.
void online_enter(const Call *call);

// Two for `Port.actions`: "Host" and "Join".
void online_host(const Setup *setup);
void online_join(const Setup *setup);

// Keeps the call alive while no frames run, as in a hidden tab, and tells the others so.
void online_service(void);

#endif
