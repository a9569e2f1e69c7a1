// A server of one room within this program, with its sockets, and a link for the person who hosts.
#ifndef POSIX_NET_HOSTING_H
#define POSIX_NET_HOSTING_H

#include "net/server.h"
#include "posix/net/endpoint.h"

typedef struct {
    EndpointSettings endpoint;
    const char *code;
    RoomSettings room;
} HostingSettings;

typedef struct Hosting Hosting;

// Returns NULL if it cannot. The invitation must last as long as it does.
Hosting *hosting_open(const Setup *setup, const HostingSettings *settings, Invitation *invitation,
                      Writer *why);

const Endpoint *hosting_endpoint(const Hosting *hosting);

// For the person who hosts. Using it keeps the server serviced.
Transport *hosting_own_link(Hosting *hosting);

// Without such a person, this must be called instead. Returns whether the room is idle.
bool hosting_service(Hosting *hosting);

// Waits until `deadline` at most for the last packets to go, and frees it. It may be NULL.
void hosting_shut(Hosting *hosting, int64_t deadline);

#endif
