// A guest's transport. It tries UDP first, where a lost packet holds up no other, and a WebSocket
// when UDP does not get through.
#ifndef POSIX_NET_DIALER_H
#define POSIX_NET_DIALER_H

#include "net/transport.h"
#include "posix/net/address.h"

// Returns NULL if it cannot.
Transport *dialer_open(const Address *address, Writer *why);
void dialer_shut(int64_t deadline);

#endif
