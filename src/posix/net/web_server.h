// The server's side of TCP: it gives out the one page, and lets that page open a WebSocket.
#ifndef POSIX_NET_WEB_SERVER_H
#define POSIX_NET_WEB_SERVER_H

#include "posix/net/websocket.h"

// The build puts the page here. Its length is 0 if there was no compiler for it.
extern const unsigned char built_in_page[];
extern const uint32_t built_in_page_length;

// With this many open for each link, the oldest that is not a WebSocket makes way for the next.
enum { TCP_CONNECTIONS_A_LINK = 2 };

typedef struct {
    struct lws *connection; // or NULL
    uint32_t number;        // in the order of arrival
    uint32_t sent;          // bytes of the page
    uint64_t source;
} TcpConnection;

// `sockets` is its transport.
typedef struct {
    WebSockets sockets;
    TcpConnection *connections, *end;
    uint32_t arrivals;
    const SocketAddress *proxy;
} WebServer;

// Returns a socket that listens on the address, and puts the port in it if that was 0; or -1, with
// errno set.
int tcp_listen(SocketAddress *address);

// Takes that socket over, and starts a thread. `proxy` is whose X-Forwarded-For is believed, or
// NULL. Returns false if memory has run out.
bool web_server_open(WebServer *web, int listener, uint16_t capacity, const SocketAddress *proxy);

// As `websockets_shut`.
void web_server_shut(WebServer *web, int64_t deadline);

#endif
