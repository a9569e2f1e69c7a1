// The server's side of TCP: it gives out the one page, and lets that page open a WebSocket.
#ifndef POSIX_NET_WEB_SERVER_H
#define POSIX_NET_WEB_SERVER_H

#include "posix/net/websocket.h"

// The build puts the page here. Its length is 0 if there was no compiler for it.
extern const unsigned char built_in_page[];
extern const uint32_t built_in_page_length;

// With this many open, the oldest that is not a WebSocket makes way for the next.
enum { MAX_TCP_CONNECTIONS = 2 * MAX_LINKS };

typedef struct {
    struct lws *connection; // or NULL
    uint32_t number;        // in the order of arrival
    uint32_t sent;          // bytes of the page
    uint64_t source;
} TcpConnection;

// `sockets` is its transport, and shutting that shuts it.
typedef struct {
    WebSockets sockets;
    TcpConnection connections[MAX_TCP_CONNECTIONS];
    uint32_t arrivals;
    const SocketAddress *proxy;
} WebServer;

// Listens on the address, and puts the port in it if that was 0. Sets errno if it fails. `proxy`
// is whose X-Forwarded-For is believed, or NULL.
bool web_server_open(WebServer *web, SocketAddress *address, const SocketAddress *proxy);

#endif
