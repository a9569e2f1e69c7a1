#include "posix/net/connector.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "posix/clock.h"
#include "posix/net/udp.h"
#include "posix/net/websocket.h"

// Long enough for ENet to send a lost first packet again.
enum { UDP_HEAD_START = 1000 };

typedef struct {
    Transport transport;
    Udp udp;
    WebSockets sockets;
    Transport *chosen; // the one that opened first, or NULL
    bool is_trying_websocket;
    int64_t websocket_due_at;
} Connector;

static void connect_both(Transport *self) {
    Connector *connector = (Connector *)self;
    Transport *web = &connector->sockets.transport;
    bool has_udp = connector->udp.socket != NULL;
    bool tries_udp_first = has_udp && connector->chosen != web;
    web->close(web, 0, CLOSED_NO_REASON);
    if (has_udp) {
        connector->udp.transport.connect(&connector->udp.transport);
    }
    connector->chosen = NULL;
    connector->is_trying_websocket = false;
    connector->websocket_due_at = clock_milliseconds() + (tries_udp_first ? UDP_HEAD_START : 0);
}

static bool race(Connector *connector, LinkEvent *event) {
    Transport *udp = connector->udp.socket != NULL ? &connector->udp.transport : NULL;
    Transport *web = &connector->sockets.transport;
    if (udp != NULL && udp->poll(udp, event)) {
        connector->chosen = udp;
        web->close(web, 0, CLOSED_NO_REASON);
        web->flush(web);
        return true;
    }
    if (!connector->is_trying_websocket && clock_milliseconds() >= connector->websocket_due_at) {
        connector->is_trying_websocket = true;
        web->connect(web);
    }
    if (!web->poll(web, event)) {
        return false;
    }
    if (event->kind == LINK_CLOSED && udp != NULL) {
        return false; // UDP may yet answer
    }
    connector->chosen = web;
    if (udp != NULL) {
        udp->close(udp, 0, CLOSED_NO_REASON);
    }
    return true;
}

static bool poll_chosen(Transport *self, LinkEvent *event) {
    Transport *chosen = ((Connector *)self)->chosen;
    return chosen != NULL ? chosen->poll(chosen, event) : race((Connector *)self, event);
}

static void send_chosen(Transport *self, uint16_t link, const uint8_t *bytes, uint32_t length,
                        Delivery delivery) {
    Transport *chosen = ((Connector *)self)->chosen;
    if (chosen != NULL) {
        chosen->send(chosen, link, bytes, length, delivery);
    }
}

static void close_chosen(Transport *self, uint16_t link, uint8_t reason) {
    Transport *chosen = ((Connector *)self)->chosen;
    if (chosen != NULL) {
        chosen->close(chosen, link, reason);
    }
}

static void flush_chosen(Transport *self) {
    Transport *chosen = ((Connector *)self)->chosen;
    if (chosen != NULL) {
        chosen->flush(chosen);
    }
}

Transport *connector_open(const Address *address, Writer *why) {
    SocketAddress found;
    if (!address_resolve(address->host, &found, why)) {
        return NULL;
    }
    Connector *connector = calloc(1, sizeof *connector);
    bool has_udp = !address->is_url && found.any.sa_family == AF_INET;
    if (connector == NULL ||
        (has_udp &&
         !udp_prepare_to_connect(&connector->udp, found.v4.sin_addr.s_addr, address->port)) ||
        !websockets_open(&connector->sockets, websocket_callback, address, HOST_LINKS) ||
        !websockets_start(&connector->sockets)) {
        write_text(why, "cannot open a socket: %s", strerror(errno));
        connector_shut((Transport *)connector, 0);
        return NULL;
    }
    connector->transport =
        (Transport){poll_chosen, send_chosen, close_chosen, connect_both, flush_chosen};
    return &connector->transport;
}

void connector_shut(Transport *self, int64_t deadline) {
    Connector *connector = (Connector *)self;
    if (connector != NULL) {
        udp_shut(&connector->udp, deadline);
        websockets_shut(&connector->sockets, deadline);
        free(connector);
    }
}
