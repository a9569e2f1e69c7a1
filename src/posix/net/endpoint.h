// Where a server listens: one port number for the page, WebSockets and UDP; and what it tells
// people so that they can join.
#ifndef POSIX_NET_ENDPOINT_H
#define POSIX_NET_ENDPOINT_H

#include "net/listener.h"
#include "posix/command.h"
#include "posix/net/udp.h"
#include "posix/net/web_server.h"

// How long the last packets may take, in milliseconds.
enum { PARTING_TIME = 1500 };

typedef struct {
    const char *bind;  // NULL for every address
    uint16_t port;     // 0 for any that is free
    const char *url;   // where a proxy offers the page, or NULL
    const char *proxy; // the address of one whose X-Forwarded-For is believed, or NULL
    uint16_t capacity; // in links, for each of UDP and WebSocket
    void (*write_status)(Writer *writer); // as in `WebSettings`
} EndpointSettings;

typedef struct {
    EndpointSettings settings;
    SocketAddress address, proxy;
    uint16_t port;
    int tcp; // the socket that listens
    Udp udp;
    WebServer web;
} Endpoint;

// These exit on a value that is not allowed. The code is NULL if none was given.
void endpoint_read_flags(const Command *command, EndpointSettings *settings);
const char *endpoint_given_code(const Command *command);

// Takes the port, and does no more: the program may still fork, or give up its rights.
bool endpoint_bind(Endpoint *endpoint, const EndpointSettings *settings, Writer *why);

// Starts a thread, and gives the listener its transports.
bool endpoint_start(Endpoint *endpoint, Listener *listener, Writer *why);

// From now on, what arrives ends `loop_sleep`.
void endpoint_watch(const Endpoint *endpoint);

// Waits until `deadline` at most for the last packets to go.
void endpoint_shut(Endpoint *endpoint, int64_t deadline);

typedef struct {
    RoomLink link; // empty if there is no page
    char lines[1024];
} Invitation;

void endpoint_invite(const Endpoint *endpoint, const char *code, Invitation *invitation);

// Makes the QR code of a link's text.
void link_encode(RoomLink *link);

#endif
