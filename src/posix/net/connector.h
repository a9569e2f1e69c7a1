// A client's transport. It tries UDP first, where a lost packet holds up no other, and a WebSocket
// when UDP does not get through.
#ifndef POSIX_NET_CONNECTOR_H
#define POSIX_NET_CONNECTOR_H

#include "posix/net/address.h"

// Returns NULL if it cannot.
Transport *connector_open(const Address *address, Writer *why);

// Waits until `deadline` at most for the last packets to go, and frees it. It may be NULL.
void connector_shut(Transport *self, int64_t deadline);

#endif
