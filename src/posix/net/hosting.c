#include "posix/net/hosting.h"

#include <stdlib.h>

#include "posix/clock.h"
#include "posix/net/queue.h"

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
    Endpoint endpoint;
    End server_end, client_end;
};

bool hosting_service(Hosting *hosting) {
    server_service(&hosting->server, (uint32_t)clock_milliseconds());
    return server_is_idle(&hosting->server);
}

const Endpoint *hosting_endpoint(const Hosting *hosting) {
    return &hosting->endpoint;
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

static void send_across(Transport *self, uint16_t link, const uint8_t *bytes, uint32_t length,
                        Delivery delivery) {
    (void)link;
    (void)delivery;
    queue_add(&((End *)self)->other->incoming, bytes, length);
}

static void close_end(Transport *self, uint16_t link, uint8_t reason) {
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
    open_ends(hosting);
    Listener *listener = &hosting->server.listener;
    if (!listener_add(listener, &hosting->server_end.transport, HOST_LINKS) ||
        !endpoint_bind(&hosting->endpoint, &settings->endpoint, why) ||
        !endpoint_start(&hosting->endpoint, listener, why)) {
        hosting_shut(hosting, 0);
        return NULL;
    }
    endpoint_invite(&hosting->endpoint, settings->code, invitation);
    return hosting;
}

void hosting_shut(Hosting *hosting, int64_t deadline) {
    if (hosting != NULL) {
        server_close(&hosting->server);
        endpoint_shut(&hosting->endpoint, deadline);
        free_end(&hosting->server_end);
        free_end(&hosting->client_end);
        free(hosting);
    }
}
