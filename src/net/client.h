// # A client
//
// One person's end of a connection to a server: the greeting, the room, the matches, silence and
// the parting. A terminal, a page and the host's own player all run this. It takes and gives
// packets through a transport, and is told the time.
//
// The server's log is the truth, for every seat. A player's own buttons are only a prediction until
// the server has sent them back, so a computer can stand in for a silent player without their
// agreement.
#ifndef NET_CLIENT_H
#define NET_CLIENT_H

#include "net/clock_sync.h"
#include "net/packet.h"

typedef enum { CLIENT_CONNECTING, CLIENT_ADMITTED, CLIENT_ENDED } ClientPhase;

typedef struct {
    Transport *transport;
    const char *code, *name;
    Identity identity;
    bool wants_seat;
    Recorder recorder;
    uint8_t role, queue; // as in a hello
    bool has_hall;       // as far as is known before the server has answered

    // Is given each ranking and each part of a replay. It may be NULL.
    void (*hear)(const Packet *answer);
} ClientSettings;

// It begins as zeros.
typedef struct {
    ClientSettings settings;
    char name[NAME_CAPACITY];
    ClientPhase phase;
    bool has_failed;     // it ended for some other reason than somebody's leaving
    bool is_turned_away; // for its code
    char reason[320];    // begins with a small letter

    Clock clock;
    uint32_t received_at, connected_at; // or when it last tried
    bool is_linked, is_connecting;
    bool is_held_back;       // by wrong codes, which may be somebody else's
    bool has_server_stopped; // it said so, and has not been heard from since
    uint8_t attention;

    Profile profile;
    Hall hall;
    RoomLink link;
    Roster roster;

    // These count up, so that a screen can tell what is new. Outside a room, `rosters` is 0.
    uint32_t profiles, halls, rosters, matches;
    uint32_t welcomes; // one for each link: what was asked on an earlier one is never answered
    bool is_welcomed;  // on this link, and so it may ask
    bool is_leaving;   // its room, for the hall

    bool has_match;  // in this room
    bool is_playing; // or watching
    bool is_away;
    uint8_t match; // the server's number for it
    uint8_t frames_since_sent;
    bool has_news;         // the next packet should not wait
    bool has_stepped;      // since the last
    uint8_t serial;        // of the frames that should come next
    uint16_t lossy_frames; // counts down from the last loss
    ClockSync sync;

    // These two last until the next match, or `client_free`: a screen may still be showing them.
    Rollback rollback;
    ReplayFile configuration;
} Client;

void client_connect(Client *client, const ClientSettings *settings, uint32_t milliseconds);

// Takes in what has arrived, and keeps the time. Call it before each frame.
void client_service(Client *client, uint32_t milliseconds);

// One frame of the latest match, with the local player's buttons. When `matches` has changed,
// `shown` is stale, and must first be started on `client_setup`.
Events client_frame(Client *client, Match *shown, Buttons buttons);
const Setup *client_setup(const Client *client);

// The player has turned to another window, and can still see this one.
void client_turn_away(Client *client, const Match *shown);

void client_request(Client *client, Request request);
void client_rename(Client *client, const char *name);
void client_attend(Client *client, uint8_t attention);

// For a server with a hall.
void client_leave_room(Client *client);
void client_ask(Client *client, Query query, Slice text);

// Its own entry, once it has had a roster.
const RosterEntry *client_entry(const Client *client);

bool client_is_server_responsive(const Client *client);
bool client_is_reconnecting(const Client *client);

// The seat that play has stopped for, or NO_SEAT.
uint8_t client_awaited_seat(const Client *client);

// Says goodbye, and saves the replay. Harmless if done twice.
void client_leave(Client *client);
void client_free(Client *client);

#endif
