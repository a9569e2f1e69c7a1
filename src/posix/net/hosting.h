// A server within this program, with its sockets, and what it tells people so that they can join.
#ifndef POSIX_NET_HOSTING_H
#define POSIX_NET_HOSTING_H

#include "net/server.h"

typedef struct {
    const char *bind;  // NULL for every address
    uint16_t port;     // 0 for any that is free
    const char *url;   // where a proxy offers the page, or NULL
    const char *proxy; // the address of one whose X-Forwarded-For is believed, or NULL
    const char *code;
    RoomSettings room;
} HostingSettings;

typedef struct {
    RoomLink link; // empty if there is no page
    char lines[1024];
} Invitation;

typedef struct Hosting Hosting;

// Returns NULL if it cannot. The invitation must last as long as it does.
Hosting *hosting_open(const Setup *setup, const HostingSettings *settings, Invitation *invitation,
                      Writer *why);

// For the person who hosts. Using it keeps the server serviced.
Transport *hosting_own_link(Hosting *hosting);

// Without such a person, this must be called instead. Returns whether the room is idle.
bool hosting_service(Hosting *hosting);

// Waits until `deadline` at most for the last packets to go, and frees it. It may be NULL.
void hosting_shut(Hosting *hosting, int64_t deadline);

#endif
