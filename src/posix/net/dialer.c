#include "posix/net/dialer.h"

#include <errno.h>
#include <string.h>

#include "posix/clock.h"
#include "posix/net/udp.h"
#include "posix/net/websocket.h"

// Long enough for ENet to send a lost first packet again.
enum { UDP_HEAD_START = 1000 };

static Udp udp;
static WebSockets sockets;
static Transport *chosen; // the one that opened first, or NULL
static bool is_dialing_websocket;
static int64_t websocket_due_at;

static void dial(Transport *self) {
    (void)self;
    bool tries_udp_first = udp.socket != NULL && chosen != &sockets.transport;
    sockets.transport.close(&sockets.transport, 0, CLOSED_NO_REASON);
    if (udp.socket != NULL) {
        udp.transport.dial(&udp.transport);
    }
    chosen = NULL;
    is_dialing_websocket = false;
    websocket_due_at = clock_milliseconds() + (tries_udp_first ? UDP_HEAD_START : 0);
}

static bool race(LinkEvent *event) {
    if (udp.socket != NULL && udp.transport.poll(&udp.transport, event)) {
        chosen = &udp.transport;
        sockets.transport.close(&sockets.transport, 0, CLOSED_NO_REASON);
        sockets.transport.flush(&sockets.transport);
        return true;
    }
    if (!is_dialing_websocket && clock_milliseconds() >= websocket_due_at) {
        is_dialing_websocket = true;
        sockets.transport.dial(&sockets.transport);
    }
    if (!sockets.transport.poll(&sockets.transport, event)) {
        return false;
    }
    if (event->kind == LINK_CLOSED && udp.socket != NULL) {
        return false; // UDP may yet answer
    }
    chosen = &sockets.transport;
    if (udp.socket != NULL) {
        udp.transport.close(&udp.transport, 0, CLOSED_NO_REASON);
    }
    return true;
}

static bool poll_chosen(Transport *self, LinkEvent *event) {
    (void)self;
    return chosen != NULL ? chosen->poll(chosen, event) : race(event);
}

static void send_chosen(Transport *self, uint8_t link, const uint8_t *bytes, uint32_t length,
                        Delivery delivery) {
    (void)self;
    if (chosen != NULL) {
        chosen->send(chosen, link, bytes, length, delivery);
    }
}

static void close_chosen(Transport *self, uint8_t link, uint8_t reason) {
    (void)self;
    if (chosen != NULL) {
        chosen->close(chosen, link, reason);
    }
}

static void flush_chosen(Transport *self) {
    (void)self;
    if (chosen != NULL) {
        chosen->flush(chosen);
    }
}

Transport *dialer_open(const Address *address, Writer *why) {
    static Transport transport = {poll_chosen, send_chosen, close_chosen, dial, flush_chosen};
    SocketAddress found;
    if (!address_resolve(address->host, &found, why)) {
        return NULL;
    }
    bool has_udp = !address->is_url && found.any.sa_family == AF_INET;
    if ((has_udp && !udp_prepare_to_dial(&udp, found.v4.sin_addr.s_addr, address->port)) ||
        !websockets_open(&sockets, websocket_callback, address) || !websockets_start(&sockets)) {
        write_text(why, "cannot open a socket: %s", strerror(errno));
        dialer_shut(0);
        return NULL;
    }
    chosen = NULL;
    return &transport;
}

void dialer_shut(int64_t deadline) {
    udp_shut(&udp, deadline);
    websockets_shut(&sockets, deadline);
}
