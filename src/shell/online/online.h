// # Playing over a network, as a port sees it
//
// The screens here are always a client's. Whoever hosts is a client of their own server, over a
// link within the program. A port supplies the transport and the clock; the screens service both.
#ifndef SHELL_ONLINE_ONLINE_H
#define SHELL_ONLINE_ONLINE_H

#include "net/input_log.h"
#include "net/transport.h"
#include "shell/shell.h"

// How to join a room. Its texts must last until `disconnect`, and all but the code may be NULL.
typedef struct {
    Transport *transport;
    const char *code;
    const char *name;
    uint32_t token;         // what `remember` was last given for this host, or 0
    bool only_watches;      // it asks for no seat
    const char *address;    // to show while connecting
    const char *link;       // for others to join by, with a QR code
    const char *invitation; // lines to show under that
} JoinSettings;

// What a port supplies. All but the clock may be NULL.
typedef struct {
    uint32_t (*milliseconds)(void); // never goes back

    // For the Host and Join buttons. Each fills in `joining`, and returns NULL or why it cannot.
    const char *(*host)(const Setup *setup, JoinSettings *joining);
    const char *(*join)(const char *address, const char *code, JoinSettings *joining);

    // The room has been left. `failure` is NULL if it ended well; `was_admitted` is false if it
    // never got as far as the lobby.
    void (*disconnect)(const char *failure, bool was_admitted);

    // The token takes a seat back after a reload. The name is the one that the player last typed.
    void (*remember)(uint32_t token, const char *name);

    // Stores the host's level among the user's own. Returns a few words on how that went.
    const char *(*keep_level)(const Level *level);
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

// Keeps the connection alive while no frames run, as in a hidden tab, and tells the others so.
void online_service(void);

#endif
