// # A host
//
// Guests reach a host through its door, are members of its room, and follow its referee's log.
// A host joins the three. It has no player of its own, and like a guest it knows no socket.
#ifndef NET_HOST_H
#define NET_HOST_H

#include "net/host_state.h"

// Seats of PLAYER_HUMAN are for guests. Then give `door_add` each transport.
void host_open(Host *host, const Setup *setup, const HostSettings *settings, uint32_t milliseconds);

// Does all that is due. Call it at least once a frame; more often passes buttons on sooner.
void host_service(Host *host, uint32_t milliseconds);

void host_close(Host *host);

#endif
