// # Playing over a network, as a port sees it
//
// The screens here are always a client's. Whoever hosts is a client of their own server, over a
// link within the program. A port supplies the transport and the clock; the screens service both.
#ifndef SHELL_ONLINE_ONLINE_H
#define SHELL_ONLINE_ONLINE_H

#include "net/packet.h"
#include "shell/shell.h"

// How to join a room. Its texts must last until `disconnect`, and all but the code may be NULL.
typedef struct {
    Transport *transport;
    const char *code;
    const char *name;
    bool is_name_given; // and not just the port's guess
    Identity identity;
    bool only_watches;      // it asks for no seat
    const char *address;    // to show while connecting
    const char *invitation; // the host's alone: lines to show under the link
    uint8_t role;
    bool has_hall; // as far as is known before it has answered
} JoinSettings;

// What a port supplies. `host`, `disconnect`, `remember_code` and `keep_level` may be NULL.
typedef struct {
    uint32_t (*milliseconds)(void); // never goes back

    // For the Host and Join buttons. Each fills in `joining`, and returns NULL or why it cannot.
    const char *(*host)(const Setup *setup, JoinSettings *joining);
    const char *(*join)(const char *address, const char *code, JoinSettings *joining);

    // The host has been left. `failure` is NULL if it ended well; `was_admitted` is false if it
    // never got as far as the lobby.
    void (*disconnect)(const char *failure, bool was_admitted);

    // The player has typed a name, which they will want the next time too.
    void (*remember)(const char *name);

    // A server with a hall has taken this code, which names no room.
    void (*remember_code)(const char *code);

    // Stores the host's level among the user's own. Returns a few words on how that went.
    const char *(*keep_level)(const Level *level);

    // There is only one host that it can join, so its form asks for a name in place of an address.
    bool knows_host;
} Network;

// Before any of the others.
void online_use(const Network *network);

// Connects, and shows the lobby or the Online screen. A server with a hall stays connected behind
// all other screens, for its tables, until `online_disconnect`.
void online_enter(const JoinSettings *joining);
void online_disconnect(void);

// For `Port.server`.
extern const ServerHooks online_hooks;

// What records network matches, also for a server that has no screen.
Recorder online_recorder(void);

// Two for `Port.actions`: "Host" and "Join".
void online_host(const Setup *setup);
void online_join(const Setup *setup);

// For a port that knows its host: shows the form, with a field for the code if that is "". It is
// sent at once if this window has joined before, or the host has a hall, which asks for itself.
void online_invite(const char *code, const char *name, bool has_joined, bool has_hall);

// Tells the room where the player's attention is. It also keeps the connection alive while no
// frames run, as in a hidden tab.
void online_service(uint8_t attention);

// A port that does not call that calls this, at least every ONLINE_REST_FRAMES for as long as
// it returns true.
enum { ONLINE_REST_FRAMES = 12 };
bool online_keep_up(void);

// Whether games are still on their way to the server's tables. They are worth a moment's wait.
bool online_is_sending(void);

// In a match on a server, leaving may cost a rating. This then asks, once, and returns true.
bool online_ask_before_leaving(void);

bool online_is_on(void); // a room's screens
const RoomLink *online_link(void);

#endif
