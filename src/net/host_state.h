// All that a host keeps.
#ifndef NET_HOST_STATE_H
#define NET_HOST_STATE_H

#include "net/referee.h"
#include "net/relay.h"

typedef struct {
    const char *code;
    uint8_t players;          // the match starts when this many have come
    uint32_t (*secret)(void); // a number that nobody can guess, and never 0

    // These may be NULL.
    const Transport *owner; // when the guest on it leaves, the match ends where their replay does
    Recorder recorder;
    void (*recall)(Setup *setup);        // gives another game the host's options
    void (*seat_programs)(Match *match); // as in `Port`
    void (*log)(const char *line);       // is told what happens in the room
} HostSettings;

// What goes with each of the room's members.
typedef struct {
    Connection *connection; // or NULL
    uint32_t received_at;   // when it last had a connection that spoke
    uint32_t played_at;     // when it last sent buttons
    bool has_answered;      // a ping
    bool follows;           // it has been offered the match
    uint32_t acknowledged[MAX_SEATS];
    uint32_t sent_at, sent_changes, pinged_at;
} Client;

typedef struct {
    HostSettings settings;
    Door door;
    Room room;
    Client clients[MAX_MEMBERS];
    uint32_t told_at;     // when the roster last went out
    uint32_t occupied_at; // when somebody was last here
    bool was_full;
    uint8_t match; // counts them
    Relay relay;
    Offer offer;
    ReplayFile played; // the offer, read back: a setup with names of its own
    Referee referee;
} Host;

#endif
