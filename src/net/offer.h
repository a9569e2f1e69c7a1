// An offer is a match's setup as it travels: the text of a replay that has no steps yet.
#ifndef NET_OFFER_H
#define NET_OFFER_H

#include "formats/replay.h"
#include "net/transport.h"

typedef struct {
    uint32_t length;
    char text[MAX_PACKET_BYTES - 8];
} Offer;

// Returns false if it is too long for a packet.
bool offer_write(Offer *offer, const Setup *setup);

// The setup is then `file->replay.setup`.
bool offer_read(ReplayFile *file, Slice text, Fault *fault);

#endif
