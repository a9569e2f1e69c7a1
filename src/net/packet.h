// What travels between a host and its guests. docs/network.md has the layout.
#ifndef NET_PACKET_H
#define NET_PACKET_H

#include "base/writer.h"
#include "net/roster.h"
#include "net/timeline.h"
#include "net/transport.h"

enum { PROTOCOL_VERSION = 2, MAX_V1_BUTTONS = 120 };

enum {
    PACKET_V1_HELLO = 1, // guest: the code, as text
    PACKET_V1_MATCH,     // host: the setup, as text
    PACKET_V1_READY,     // guest: it can play that
    PACKET_V1_PADS,
    PACKET_V1_LEAVE,  // the last pads, and how far the sender's replay goes
    PACKET_V1_DESYNC, // the same, after checksums that differ

    PACKET_HELLO = 16, // guest; its text is the name
    PACKET_REQUEST,    // guest; the same
    PACKET_INPUTS,     // guest
    PACKET_ECHO,       // guest
    PACKET_LEAVE,      // guest
    PACKET_ROSTER,     // host, like all that follow
    PACKET_MATCH,      // its text is the setup
    PACKET_FRAMES,
    PACKET_PING,
    PACKET_END,
};

typedef struct {
    uint32_t acknowledged; // how many frames of the receiver's buttons the sender has
    uint32_t first;        // the frame of the first of `buttons`
    Check check;
    uint8_t lead; // signed: how many frames the sender is ahead of the receiver's last word
    uint8_t count;
    Buttons buttons[MAX_V1_BUTTONS];
    uint32_t seed, steps; // when leaving: which match, and how much of it
} V1Pads;

typedef struct {
    uint8_t version, wants_seat;
    uint32_t token;
    char code[CODE_CAPACITY];
} Hello;

typedef struct {
    uint32_t acknowledged[MAX_SEATS]; // how many frames of each seat the guest has
    Check check;
    Stream stream; // its own buttons, from the first that the host has not sent back
} Inputs;

typedef struct {
    uint32_t now; // the frame that the host's clock will show when this arrives
    uint8_t seat_count;
    Stream streams[MAX_SEATS];
} Frames;

typedef struct {
    uint8_t kind;
    uint8_t match; // counts the host's matches, so that a late packet of the last one is ignored
    Slice text;
    union {
        V1Pads pads;
        Hello hello;
        struct {
            uint8_t kind, value;
        } request;
        Inputs inputs;
        Frames frames;
        Roster roster;
        uint8_t seat;   // of MATCH: the receiver's, or NO_SEAT
        uint32_t time;  // of PING, which ECHO repeats
        uint32_t steps; // of LEAVE and END: how far the replay goes
    };
} Packet;

// Returns the length, or 0 if it does not fit. The packet is only read.
uint32_t packet_encode(Packet *packet, uint8_t bytes[MAX_PACKET_BYTES]);

// Returns false unless the bytes are exactly one packet. `text` points into them, or is empty if
// this kind has none; all other text has been made safe to print.
bool packet_decode(Packet *packet, const uint8_t *bytes, uint32_t length);

// Those that are repeated until they are acknowledged go unreliably.
Delivery packet_delivery(uint8_t kind);
void packet_send(Packet *packet, Transport *transport, uint8_t link, Delivery delivery);

#endif
