// The server's side of TCP: it gives out the files that are built in, and lets its page open a
// WebSocket.
#ifndef POSIX_NET_WEB_SERVER_H
#define POSIX_NET_WEB_SERVER_H

#include "posix/net/websocket.h"

typedef struct {
    const char *name;
    const unsigned char *bytes;
    uint32_t length;
} BuiltInFile;

// The build puts them here, up to one with no name. The first is the page, whose name is empty; its
// length is 0 if there was no compiler for it.
extern const BuiltInFile built_in_files[];

// With this many open for each link, the oldest that is not a WebSocket makes way for the next.
enum { TCP_CONNECTIONS_A_LINK = 2 };

typedef struct {
    struct lws *connection; // or NULL
    uint32_t number;        // in the order of arrival
    uint32_t left;          // bytes of a file that are yet to be sent
    const unsigned char *rest;
    uint64_t source;
} TcpConnection;

typedef struct {
    uint16_t capacity;          // in links
    const SocketAddress *proxy; // whose X-Forwarded-For is believed, or NULL

    // Writes the JSON of /status, in the server's own thread. May be NULL.
    void (*write_status)(Writer *writer);
} WebSettings;

// `sockets` is its transport.
typedef struct {
    WebSockets sockets;
    TcpConnection *connections, *end;
    uint32_t arrivals;
    WebSettings settings;
} WebServer;

// Returns a socket that listens on the address, and puts the port in it if that was 0; or -1, with
// errno set.
int tcp_listen(SocketAddress *address);

// Takes that socket over, and starts a thread. Returns false if memory has run out.
bool web_server_open(WebServer *web, int listener, WebSettings settings);

// As `websockets_shut`.
void web_server_shut(WebServer *web, int64_t deadline);

#endif
