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
    Identity identity;
    bool only_watches;      // it asks for no seat
    const char *address;    // to show while connecting
    const char *invitation; // the host's alone: lines to show under the link
} JoinSettings;

// What a port supplies. `host`, `disconnect` and `keep_level` may be NULL.
typedef struct {
    uint32_t (*milliseconds)(void); // never goes back

    // For the Host and Join buttons. Each fills in `joining`, and returns NULL or why it cannot.
    const char *(*host)(const Setup *setup, JoinSettings *joining);
    const char *(*join)(const char *address, const char *code, JoinSettings *joining);

    // The room has been left. `failure` is NULL if it ended well; `was_admitted` is false if it
    // never got as far as the lobby.
    void (*disconnect)(const char *failure, bool was_admitted);

    // The player has typed a name, which they will want the next time too.
    void (*remember)(const char *name);

    // Stores the host's level among the user's own. Returns a few words on how that went.
    const char *(*keep_level)(const Level *level);

    // There is only one host that it can join, so its form asks for a name in place of an address.
    bool knows_host;
} Network;

// Before any of the others.
void online_use(const Network *network);

// Connects, and shows the lobby.
void online_enter(const JoinSettings *joining);

// What records network matches, also for a server that has no screen.
Recorder online_recorder(void);

// Two for `Port.actions`: "Host" and "Join".
void online_host(const Setup *setup);
void online_join(const Setup *setup);

// For a port that knows its host: shows the form, with a field for the code if that is "". It is
// sent at once if this window has joined before.
void online_invite(const char *code, const char *name, bool has_joined);

// Tells the room where the player's attention is. It also keeps the connection alive while no
// frames run, as in a hidden tab.
void online_service(uint8_t attention);

bool online_is_on(void);
const RoomLink *online_link(void);

#endif
