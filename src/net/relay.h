// # A guest of the first release
//
// It knows nothing of rooms, and plays only against one equal. So the host pairs it with the one
// member who has a seat, and passes their packets of version 1 back and forth.
#ifndef NET_RELAY_H
#define NET_RELAY_H

#include "net/door.h"
#include "net/offer.h"
#include "net/room.h"

typedef struct {
    Connection *old;    // or NULL
    Connection *member; // NULL until the old guest is ready
    Offer offer;
} Relay;

// Answers a hello whose code was right. Until the caller is ready it holds no seat, so one that
// dies now keeps nobody out.
void relay_greet(Relay *relay, Room *room, Connection *caller);

// Pairs the caller, which has said that it is ready, with the member on this connection.
void relay_begin(Relay *relay, Room *room, Connection *member);

// Passes on a packet from either of the two.
void relay_pass(Relay *relay, Room *room, const Connection *from, Packet *packet);

// Harmless if there is no old guest.
void relay_end(Relay *relay, Room *room, const char *notice);

#endif
