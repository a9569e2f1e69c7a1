#include "posix/net/hosting.h"

#include <errno.h>
#include <qrencode.h>
#include <stdlib.h>
#include <string.h>

#include "posix/clock.h"
#include "posix/net/queue.h"
#include "posix/net/udp.h"
#include "posix/net/web_server.h"

// The system may choose a TCP port whose UDP twin is taken.
enum { PORT_TRIES = 8 };

// The host's own link has two ends within the program, each of which sends into the other's queue.
typedef struct End {
    Transport transport;
    Hosting *hosting;
    struct End *other;
    bool pending_open, pending_close;
    uint8_t reason;
    Queue incoming;
    QueuedPacket *polled;
} End;

struct Hosting {
    Server server;
    Udp udp;
    WebServer web;
    SocketAddress proxy; // or zeros
    End server_end, client_end;
};

bool hosting_service(Hosting *hosting) {
    server_service(&hosting->server, (uint32_t)clock_milliseconds());
    return room_server_is_idle(&hosting->server.room_server);
}

// ## The host's own link
static bool poll_end(Transport *self, LinkEvent *event) {
    End *end = (End *)self;
    if (end == &end->hosting->client_end && end->incoming.count == 0) {
        hosting_service(end->hosting);
    }
    free(end->polled);
    end->polled = end->pending_open ? NULL : queue_take(&end->incoming);
    if (end->polled != NULL) {
        *event =
            (LinkEvent){LINK_PACKET, .bytes = end->polled->bytes, .length = end->polled->length};
        return true;
    }
    bool *pending = end->pending_open ? &end->pending_open : &end->pending_close;
    *event = (LinkEvent){end->pending_open ? LINK_OPENED : LINK_CLOSED, .reason = end->reason};
    bool has_event = *pending;
    *pending = false;
    return has_event;
}

static void send_across(Transport *self, uint8_t link, const uint8_t *bytes, uint32_t length,
                        Delivery delivery) {
    (void)link;
    (void)delivery;
    queue_add(&((End *)self)->other->incoming, bytes, length);
}

static void close_end(Transport *self, uint8_t link, uint8_t reason) {
    (void)link;
    End *other = ((End *)self)->other;
    other->pending_close = true;
    other->reason = reason;
}

static void connect_ends(Transport *self) {
    End *end = (End *)self;
    end->pending_open = end->other->pending_open = true;
    end->pending_close = end->other->pending_close = false;
}

static void flush_to_server(Transport *self) {
    const End *end = (End *)self;
    if (end->other->incoming.count > 0) {
        hosting_service(end->hosting);
    }
}

Transport *hosting_own_link(Hosting *hosting) {
    return &hosting->client_end.transport;
}

static void open_ends(Hosting *hosting) {
    Transport transport = {poll_end, send_across, close_end, connect_ends, NULL};
    hosting->server_end = (End){transport, hosting, .other = &hosting->client_end};
    transport.flush = flush_to_server;
    hosting->client_end = (End){transport, hosting, .other = &hosting->server_end};
}

static void free_end(End *end) {
    queue_clear(&end->incoming);
    free(end->polled);
}

// ## Listening
static uint16_t *port_in(SocketAddress *address) {
    return address->any.sa_family == AF_INET ? &address->v4.sin_port : &address->v6.sin6_port;
}

// UDP is left out where the address is one of IPv6 alone.
static bool listen_on(Hosting *hosting, SocketAddress *address, uint16_t port) {
    bool is_v4 = address->any.sa_family == AF_INET;
    bool has_udp = is_v4 || IN6_IS_ADDR_UNSPECIFIED(&address->v6.sin6_addr);
    for (uint8_t tries = port == 0 ? PORT_TRIES : 1; tries > 0; tries--) {
        *port_in(address) = htons(port);
        if (!web_server_open(&hosting->web, address,
                             hosting->proxy.any.sa_family != 0 ? &hosting->proxy : NULL)) {
            return false;
        }
        if (!has_udp ||
            udp_listen(&hosting->udp, is_v4 ? address->v4.sin_addr.s_addr : ENET_HOST_ANY,
                       ntohs(*port_in(address)))) {
            return true;
        }
        int error = errno;
        websockets_shut(&hosting->web.sockets, 0);
        errno = error;
    }
    return false;
}

static void encode_link(RoomLink *link) {
    QRcode *code = QRcode_encodeString8bit(link->text, 0, QR_ECLEVEL_L);
    link->qr_width = code != NULL && code->width <= MAX_QR_WIDTH ? (uint8_t)code->width : 0;
    for (int i = 0; code != NULL && i < link->qr_width * link->qr_width; i++) {
        link->qr_modules[i / 8] |= (uint8_t)((code->data[i] & 1) << i % 8);
    }
    QRcode_free(code);
}

static void write_invitation(const HostingSettings *settings, SocketAddress *bound,
                             Invitation *invitation) {
    OwnAddress own[MAX_OWN_ADDRESSES];
    uint8_t count = address_list_own(bound, own);
    uint16_t port = ntohs(*port_in(bound));
    const char *code = settings->code;
    char first[sizeof *own + 8];
    address_write(own[0].text, port, &WRITER_FOR(first));

    Writer lines = WRITER_FOR(invitation->lines);
    *invitation = (Invitation){0};
    if (built_in_page_length == 0) {
        write_text(&lines, "Browsers cannot join: this twobit was built with no page\n");
    } else if (settings->url != NULL) {
        write_text(&WRITER_FOR(invitation->link.text), "%s#join=%s", settings->url, code);
    } else {
        write_text(&WRITER_FOR(invitation->link.text), "http://%s/#join=%s", first, code);
    }
    encode_link(&invitation->link);
    const char *address = settings->url != NULL ? settings->url : first;
    write_text(&lines, strchr(address, '[') != NULL ? "twobit join '%s'" : "twobit join %s",
               address);
    write_text(&lines, " --code %s", code);
    for (uint8_t i = settings->url != NULL ? 0 : 1, listed = 0; i < count; i++, listed++) {
        write_text(&lines, listed == 0 ? "\nAlso at " : ", ");
        write_text(&lines, strchr(own[i].text, ':') != NULL ? "[%s]" : "%s", own[i].text);
    }
}

static bool open_sockets(Hosting *hosting, const HostingSettings *settings, Invitation *invitation,
                         Writer *why) {
    SocketAddress address = {.v6.sin6_family = AF_INET6};
    if ((settings->bind != NULL && !address_resolve(settings->bind, &address, why)) ||
        (settings->proxy != NULL && !address_resolve(settings->proxy, &hosting->proxy, why))) {
        return false;
    }
    bool listens = listen_on(hosting, &address, settings->port);
    if (!listens && settings->bind == NULL && errno != EADDRINUSE) {
        address = (SocketAddress){.v4.sin_family = AF_INET}; // the system has no IPv6
        listens = listen_on(hosting, &address, settings->port);
    }
    if (!listens) {
        write_text(why, "cannot listen on port %u: %s", settings->port,
                   errno == EADDRINUSE ? "the port is in use; choose another with --port"
                                       : strerror(errno));
        return false;
    }
    write_invitation(settings, &address, invitation);
    return true;
}

// ## Opening and shutting
Hosting *hosting_open(const Setup *setup, const HostingSettings *settings, Invitation *invitation,
                      Writer *why) {
    Hosting *hosting = calloc(1, sizeof *hosting);
    RoomSettings room = settings->room;
    room.link = &invitation->link;
    room.owner = hosting != NULL ? &hosting->server_end.transport : NULL;
    if (hosting == NULL || !server_open(&hosting->server, settings->code, setup, &room,
                                        (uint32_t)clock_milliseconds())) {
        write_text(why, "out of memory");
        free(hosting);
        return NULL;
    }
    if (!open_sockets(hosting, settings, invitation, why)) {
        hosting_shut(hosting, 0);
        return NULL;
    }
    open_ends(hosting);
    listener_add(&hosting->server.listener, &hosting->server_end.transport);
    listener_add(&hosting->server.listener, &hosting->web.sockets.transport);
    if (hosting->udp.socket != NULL) {
        listener_add(&hosting->server.listener, &hosting->udp.transport);
    }
    return hosting;
}

void hosting_shut(Hosting *hosting, int64_t deadline) {
    if (hosting != NULL) {
        server_close(&hosting->server);
        udp_shut(&hosting->udp, deadline);
        websockets_shut(&hosting->web.sockets, deadline);
        free_end(&hosting->server_end);
        free_end(&hosting->client_end);
        free(hosting);
    }
}
