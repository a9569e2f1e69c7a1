// What a server holds for one room. room_server.h is the way to use it.
#ifndef NET_ROOM_STATE_H
#define NET_ROOM_STATE_H

#include "net/authority.h"
#include "net/listener.h"
#include "net/room.h"

// In milliseconds: how long a paused match waits for a player, and how long a countdown is.
// A player who is missing for QUITTING_TIME is taken to have quit, if the match then ends.
enum { PAUSE_HOLD = 5 * 60 * 1000, COUNTDOWN_TIME = 3000, QUITTING_TIME = 30 * 1000 };

typedef struct {
    uint8_t players; // the first match is called when this many have come
    uint8_t order;
    uint8_t chance;       // any random byte, so that no match is taken for an earlier server's
    uint32_t max_minutes; // of a match, or 0 for no limit
    const RoomLink *link; // may be NULL
    RoomHooks hooks;
    Recorder recorder;

    // May be NULL. When the client on it leaves, the match ends where their replay does.
    const Transport *owner;

    // The room has done with a connection, which may be closed already.
    void (*release)(Connection *connection, uint8_t reason);
} RoomSettings;

// What goes with each of the room's members.
typedef struct {
    Connection *connection; // or NULL
    uint32_t received_at;   // when it last had a connection that spoke
    uint8_t attention;
    bool follows; // it has been sent the match configuration
    uint32_t acknowledged[MAX_SEATS];
    bool wants_steady;
    uint8_t serial; // of the next frames
    uint32_t sent_at, sent_news, pinged_at;
} Peer;

typedef struct {
    const Clock *clock;
    RoomSettings settings;
    Room room;
    Peer peers[MAX_MEMBERS];
    uint32_t told_at; // when the roster last went out
    bool had_all_come;
    uint32_t lineup[MAX_SEATS]; // the arrivals of those who sit, as they were last seen
    uint32_t counted;           // how long the countdown has run
    uint32_t waited;            // how long the match has been paused for somebody who is missing
    uint8_t match;              // counts them
    Slice configuration;        // of the latest match
    ReplayFile played;          // that, read back: the server plays just what its clients do
    Authority authority;
} RoomServer;

static inline Peer *room_peer(RoomServer *server, const Member *member) {
    return &server->peers[member - server->room.members];
}

#endif
