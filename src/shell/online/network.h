// What a port supplies for play over a network.
#ifndef SHELL_ONLINE_NETWORK_H
#define SHELL_ONLINE_NETWORK_H

#include "net/transport.h"
#include "shell/shell.h"

// A call to a host. Its texts must last until `hang_up`, and all but the code may be NULL.
typedef struct {
    Transport *transport;
    const char *code;
    const char *name;
    uint32_t token;         // what `remember` was last given for this host, or 0
    bool only_watches;      // it asks for no seat
    const char *address;    // to show while connecting
    const char *link;       // for others to join by, with a QR code
    const char *invitation; // lines to show under that
} Call;

// All but the clock may be NULL.
typedef struct {
    uint32_t (*milliseconds)(void); // never goes back

    // For the Host and Join buttons. Each fills in the call, and returns NULL or why it cannot.
    const char *(*host)(const Setup *setup, Call *call);
    const char *(*join)(const char *address, const char *code, Call *call);

    // The call is over. `failure` is NULL if it ended well; `was_admitted` is false if it never got
    // as far as the lobby.
    void (*hang_up)(const char *failure, bool was_admitted);

    // The token takes a seat back after a reload. The name is the one that the player last typed.
    void (*remember)(uint32_t token, const char *name);

    // Stores the host's level among the user's own. Returns a few words on how that went.
    const char *(*keep_level)(const Level *level);
} Network;

#endif
