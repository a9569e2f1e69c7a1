#include "posix/net/server.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "posix/clock.h"
#include "posix/net/queue.h"
#include "posix/net/udp.h"
#include "posix/net/web_server.h"

// The system may choose a TCP port whose UDP twin is taken.
enum { PORT_TRIES = 8 };

static Host host;
static bool is_open;
static Udp udp;

bool server_service(void) {
    host_service(&host, (uint32_t)clock_milliseconds());
    return room_leader(&host.room) != NULL;
}

// ## The host's own link
//
// Two ends within the program, each of which sends into the other's queue.
typedef struct End {
    Transport transport;
    struct End *other;
    bool pending_open, pending_close;
    uint8_t reason;
    Queue incoming;
    QueuedPacket *polled;
} End;

static End host_end, guest_end;

static bool poll_end(Transport *self, LinkEvent *event) {
    End *end = (End *)self;
    if (end == &guest_end && end->incoming.count == 0) {
        server_service();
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

static void dial_host(Transport *self) {
    (void)self;
    host_end.pending_open = guest_end.pending_open = true;
    host_end.pending_close = guest_end.pending_close = false;
}

static void flush_to_host(Transport *self) {
    (void)self;
    if (host_end.incoming.count > 0) {
        server_service();
    }
}

Transport *server_own_link(void) {
    return &guest_end.transport;
}

static void clear_end(End *end, End *other) {
    queue_clear(&end->incoming);
    free(end->polled);
    *end = (End){{poll_end, send_across, close_end, dial_host, NULL}, .other = other};
}

// ## Listening
static uint16_t *port_in(SocketAddress *address) {
    return address->any.sa_family == AF_INET ? &address->v4.sin_port : &address->v6.sin6_port;
}

// UDP is left out where the address is one of IPv6 alone.
static Transport *listen_on(SocketAddress *address, uint16_t port) {
    bool is_v4 = address->any.sa_family == AF_INET;
    bool has_udp = is_v4 || IN6_IS_ADDR_UNSPECIFIED(&address->v6.sin6_addr);
    for (uint8_t tries = port == 0 ? PORT_TRIES : 1; tries > 0; tries--) {
        *port_in(address) = htons(port);
        Transport *web = web_server_open(address);
        if (web == NULL || !has_udp ||
            udp_listen(&udp, is_v4 ? address->v4.sin_addr.s_addr : ENET_HOST_ANY,
                       ntohs(*port_in(address)))) {
            return web;
        }
        int error = errno;
        web_server_shut(0);
        errno = error;
    }
    return NULL;
}

static void write_invitation(const ServerSettings *settings, SocketAddress *bound,
                             Invitation *invitation) {
    OwnAddress own[MAX_OWN_ADDRESSES];
    uint8_t count = address_list_own(bound, own);
    uint16_t port = ntohs(*port_in(bound));
    const char *code = settings->host.code;
    char first[sizeof *own + 8];
    address_write(own[0].text, port, &WRITER_FOR(first));

    Writer lines = WRITER_FOR(invitation->lines);
    *invitation = (Invitation){0};
    if (built_in_page_length == 0) {
        write_text(&lines, "Browsers cannot join: this twobit was built with no page\n");
    } else if (settings->url != NULL) {
        write_text(&WRITER_FOR(invitation->link), "%s#join=%s", settings->url, code);
    } else {
        write_text(&WRITER_FOR(invitation->link), "http://%s/#join=%s", first, code);
    }
    const char *address = settings->url != NULL ? settings->url : first;
    write_text(&lines, strchr(address, '[') != NULL ? "twobit join '%s'" : "twobit join %s",
               address);
    write_text(&lines, " --code %s", code);
    for (uint8_t i = settings->url != NULL ? 0 : 1, listed = 0; i < count; i++, listed++) {
        write_text(&lines, listed == 0 ? "\nAlso at " : ", ");
        write_text(&lines, strchr(own[i].text, ':') != NULL ? "[%s]" : "%s", own[i].text);
    }
}

bool server_open(const Setup *setup, const ServerSettings *settings, Invitation *invitation,
                 Writer *why) {
    SocketAddress address = {.v6.sin6_family = AF_INET6};
    if (settings->bind != NULL && !address_resolve(settings->bind, &address, why)) {
        return false;
    }
    Transport *web = listen_on(&address, settings->port);
    if (web == NULL && settings->bind == NULL && errno != EADDRINUSE) {
        address = (SocketAddress){.v4.sin_family = AF_INET}; // the system has no IPv6
        web = listen_on(&address, settings->port);
    }
    if (web == NULL) {
        write_text(why, "cannot listen on port %u: %s", settings->port,
                   errno == EADDRINUSE ? "the port is in use; choose another with --port"
                                       : strerror(errno));
        return false;
    }
    write_invitation(settings, &address, invitation);
    clear_end(&host_end, &guest_end);
    clear_end(&guest_end, &host_end);
    guest_end.transport.flush = flush_to_host;
    host_open(&host, setup, &settings->host, (uint32_t)clock_milliseconds());
    host.settings.owner = &host_end.transport;
    door_add(&host.door, &host_end.transport);
    door_add(&host.door, web);
    if (udp.socket != NULL) {
        door_add(&host.door, &udp.transport);
    }
    is_open = true;
    return true;
}

void server_shut(int64_t deadline) {
    if (is_open) {
        is_open = false;
        host_close(&host);
        udp_shut(&udp, deadline);
        web_server_shut(deadline);
    }
}
