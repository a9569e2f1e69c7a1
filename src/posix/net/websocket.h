// # The transport over WebSocket
//
// One binary message is one packet. libwebsockets wants a loop of its own, so it gets a thread, and
// packets cross to the program's through queues under one lock.
#ifndef POSIX_NET_WEBSOCKET_H
#define POSIX_NET_WEBSOCKET_H

#include <libwebsockets.h>
#include <pthread.h>

#include "net/transport.h"
#include "posix/net/address.h"
#include "posix/net/queue.h"

// A browser sends the cookies of every other program on the same name: this holds 16 KiB of them.
enum { MAX_HEADER_BYTES = 20 * 1024 };

// Each thread has a list of the links that need it, so that neither looks through them all.
typedef enum { FOR_PROGRAM, FOR_LIBRARY, THREADS } Thread;

// A link is free only when both threads have done with it, so a packet never reaches a stranger.
typedef struct WebSocketLink {
    bool is_held;     // by the protocol: it has not closed the link, or been told that it closed
    bool is_attached; // the library has a connection for it, or is to make one
    bool pending_connect, pending_open, pending_close;
    bool has_deadline; // for closing
    uint8_t reason;
    uint16_t http_status; // of a refusal
    uint64_t source;
    struct lws *connection; // once it is established
    Queue incoming, outgoing;
    uint8_t *message; // the one that is arriving
    uint32_t received;
    bool is_listed[THREADS];
    struct WebSocketLink *next[THREADS];
} WebSocketLink;

typedef struct {
    Transport transport;
    struct lws_context *context; // or NULL
    struct lws_vhost *vhost;
    struct lws_protocols protocols[2];
    uint64_t (*source_of)(struct lws *connection); // a server's
    pthread_t thread;
    pthread_mutex_t lock;
    bool has_thread, is_stopping, needs_waking;
    bool is_client;
    Address address;  // that a client connects to
    uint16_t current; // the link that a client knows as number 0
    QueuedPacket *polled;
    uint16_t capacity;
    WebSocketLink *links;
    WebSocketLink *first[THREADS], *last[THREADS];
} WebSockets;

// A server gives a callback of its own, which passes on to `websocket_callback`; a client gives an
// address. Nothing happens until `websockets_start`.
bool websockets_open(WebSockets *sockets, lws_callback_function *callback, const Address *address,
                     uint16_t capacity);
bool websockets_start(WebSockets *sockets);
int websocket_callback(struct lws *connection, enum lws_callback_reasons reason, void *user,
                       void *in, size_t length);

// Waits until `deadline` at most for closed links' last packets to go. Harmless if done twice.
void websockets_shut(WebSockets *sockets, int64_t deadline);

#endif
