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
} ClientSettings;

// It begins as zeros.
typedef struct {
    ClientSettings settings;
    char name[NAME_CAPACITY];
    ClientPhase phase;
    bool has_failed;  // it ended for some other reason than somebody's leaving
    char reason[320]; // begins with a small letter

    Clock clock;
    uint32_t received_at, connected_at; // or when it last tried
    bool is_linked, is_connecting;
    bool is_held_back;       // by wrong codes, which may be somebody else's
    bool has_server_stopped; // it said so, and has not been heard from since
    uint8_t attention;

    RoomLink link;
    Roster roster;
    uint32_t rosters; // these two count up, so that a screen can tell what is new
    uint32_t matches;

    bool is_playing; // or watching
    bool is_away;
    uint8_t match; // the server's number for it
    uint8_t frames_since_sent;
    bool has_news; // the next packet should not wait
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
