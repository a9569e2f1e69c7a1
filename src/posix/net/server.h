// The host within this program, with its sockets, and what it tells people so that they can join.
#ifndef POSIX_NET_SERVER_H
#define POSIX_NET_SERVER_H

#include "net/host.h"

typedef struct {
    const char *bind; // NULL for every address
    uint16_t port;    // 0 for any that is free
    const char *url;  // where a proxy offers the page, or NULL
    HostSettings host;
} ServerSettings;

typedef struct {
    char link[TEXT_CAPACITY + 1]; // empty if there is no page
    char lines[1024];
} Invitation;

// Returns false, with errno, if it cannot listen.
bool server_open(const Setup *setup, const ServerSettings *settings, Invitation *invitation,
                 Writer *why);

// For the person who hosts. Using it keeps the host serviced.
Transport *server_own_link(void);

// Without such a person, this must be called instead. Returns whether anybody is here.
bool server_service(void);

// Harmless if there is none.
void server_shut(int64_t deadline);

#endif
