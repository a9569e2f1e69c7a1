// What travels between two players. docs/network.md has the layout.
#ifndef HOST_NET_PACKET_H
#define HOST_NET_PACKET_H

#include <stddef.h>

#include "formats/writer.h"

enum { PROTOCOL_VERSION = 1, MAX_PACKET_BUTTONS = 120, MAX_PACKET_BYTES = 16 * 1024 };

typedef struct {
    uint8_t held, pressed;
} Buttons;

typedef struct {
    uint32_t acknowledged; // how many frames of the receiver's buttons the sender has
    uint32_t first;        // the frame of the first of `buttons`
    uint32_t checked_frames, checksum;
    int8_t lead; // how many frames the sender is ahead of the receiver's last word
    uint8_t count;
    Buttons buttons[MAX_PACKET_BUTTONS];
} PadsPacket;

typedef enum {
    PACKET_HELLO = 1, // guest: the code
    PACKET_MATCH,     // host: the setup, as a replay of no steps
    PACKET_READY,     // guest: it can play that
    PACKET_PADS,
    PACKET_LEAVE,  // the last pads, and how far the sender's replay goes
    PACKET_DESYNC, // the same, after checksums that differ
} PacketKind;

typedef struct {
    PacketKind kind;
    Slice text; // of HELLO and MATCH
    PadsPacket pads;
    uint32_t seed, steps; // of LEAVE and DESYNC: which match, and how much of it
} Packet;

// Returns the length.
size_t packet_encode(const Packet *packet, uint8_t bytes[MAX_PACKET_BYTES]);

// Returns false unless the bytes are exactly one packet. Its text points into them.
bool packet_decode(Packet *packet, const uint8_t *bytes, size_t length);

#endif
