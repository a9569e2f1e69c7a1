// What travels between a server and its clients. docs/network.md has the layout.
#ifndef NET_PACKET_H
#define NET_PACKET_H

#include "formats/replay.h"
#include "net/input_log.h"
#include "net/transport.h"

enum { PROTOCOL_VERSION = 2 };

// ## The roster
//
// Who is in the room, as the server tells each client.
enum { MAX_WATCHERS = 16, MAX_MEMBERS = MAX_SEATS + MAX_WATCHERS, NO_MEMBER = 0xFF };

// In bytes of UTF-8, with the zero at the end.
enum { NAME_CAPACITY = 33, CODE_CAPACITY = 33, TITLE_CAPACITY = 48, NOTICE_CAPACITY = 160 };

enum {
    ROOM_LOBBY,
    ROOM_PLAYING,
    ROOM_OVER, // the result is on show
    ROOM_PHASES
};

enum {
    PRESENCE_EMPTY,
    PRESENCE_HERE,
    PRESENCE_MISSING,
    PRESENCE_COMPUTER, // or a program of the server's
    PRESENCES
};

typedef struct {
    uint8_t presence;
    uint8_t reason; // why they are missing: see `roster_absence`
    uint8_t wins;
    uint16_t round_trip; // to the server, in milliseconds
    char name[NAME_CAPACITY];
} RosterEntry;

typedef struct {
    uint32_t token; // the receiver's, to come back with
    uint8_t phase;
    uint8_t game;    // see `room_game_at`
    uint8_t players; // the match starts when this many have come
    uint8_t you;     // the receiver's entry
    uint8_t leader;  // the entry of whoever chooses the game
    uint8_t wants_seat;
    char title[TITLE_CAPACITY];
    char notice[NOTICE_CAPACITY]; // the last thing that happened
    uint8_t seat_count;           // the seats come first, and the watchers follow
    uint8_t entry_count;
    RosterEntry entries[MAX_SEATS + MAX_MEMBERS];
} Roster;

// Why someone is missing, to follow their name: "has left". It is a reason for which their link was
// closed, or this one: they still answer, but do not play.
enum { ABSENT_AWAY = 0xFF };
const char *roster_absence(uint8_t reason);

// ## Packets
//
// What a client may ask for.
enum {
    REQUEST_SEAT, // value: whether it wants one
    REQUEST_NAME,
    REQUEST_REMATCH,
    REQUEST_START, // from here on, only the leader may
    REQUEST_LOBBY,
    REQUEST_GAME,
    REQUEST_PLAYERS,
    REQUESTS
};

// Lower numbers were those of version 1.
enum {
    PACKET_HELLO = 16, // client; its text is the name
    PACKET_REQUEST,    // client; the same
    PACKET_INPUTS,     // client
    PACKET_ECHO,       // client
    PACKET_LEAVE,      // client
    PACKET_ROSTER,     // server, like all that follow
    PACKET_MATCH,      // its text is the match configuration
    PACKET_FRAMES,
    PACKET_PING,
    PACKET_END,
};

typedef struct {
    uint8_t version, wants_seat;
    uint32_t token;
    char code[CODE_CAPACITY];
} Hello;

typedef struct {
    uint32_t acknowledged[MAX_SEATS]; // how many frames of each seat the client has
    Check check;
    Stream stream; // its own buttons, from the first that the server has not sent back
} Inputs;

typedef struct {
    uint32_t now; // the frame that the server's clock will show when this arrives
    uint8_t seat_count;
    Stream streams[MAX_SEATS];
} Frames;

typedef struct {
    uint8_t kind;
    uint8_t match; // counts the server's matches, so that a late packet of the last one is ignored
    Slice text;
    union {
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

// ## A match configuration
//
// It travels as the text of a replay that has no steps yet. Writing returns false if that is too
// long for a packet. After reading, the setup is `file->replay.setup`.
bool configuration_write(const Setup *setup, Writer *writer);
bool configuration_read(ReplayFile *file, Slice text, ParseError *error);

#endif
