// A guest's transport. It tries UDP first, where a lost packet holds up no other, and a WebSocket
// when UDP does not get through.
#ifndef HOST_NET_DIALER_H
#define HOST_NET_DIALER_H

#include "host/net/address.h"
#include "match/net/transport.h"

// Returns NULL if it cannot.
Transport *dialer_open(const Address *address, Writer *why);
void dialer_shut(int64_t deadline);

#endif
