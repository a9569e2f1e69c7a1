#include "net/door.h"

#include "base/bytes.h"
#include "base/reader.h"

// In milliseconds. A wrong code costs two seconds, and three fit the bucket.
enum { GUESS_COST = 2000, MAX_GUESS_BACKLOG = 2 * GUESS_COST };
enum {
    PACKET_COST = 1000 / MAX_PACKETS_A_SECOND,
    MAX_PACKET_BACKLOG = MAX_PACKET_BURST * PACKET_COST
};
enum { MAX_EVENTS_A_SERVICE = 512 };

void door_open(Door *door, const char *code, uint32_t milliseconds) {
    bytes_clear(door, sizeof *door);
    door->code = code;
    door->clock.reading = milliseconds;
}

void door_add(Door *door, Transport *transport) {
    Connection *connections = door->connections[door->transport_count++];
    for (uint8_t link = 0; link < MAX_LINKS; link++) {
        connections[link] = (Connection){.transport = transport, .link = link};
    }
}

void door_send(const Connection *to, Packet *packet) {
    packet_send(packet, to->transport, to->link, packet_delivery(packet->kind));
}

void door_close(Connection *connection, uint8_t reason) {
    if (connection->is_open) {
        connection->is_open = false;
        connection->transport->close(connection->transport, connection->link, reason);
    }
}

void door_close_all(Door *door, uint8_t reason) {
    for (uint8_t i = 0; i < door->transport_count; i++) {
        for (uint8_t link = 0; link < MAX_LINKS; link++) {
            door_close(&door->connections[i][link], reason);
        }
    }
    door_flush(door);
}

void door_flush(Door *door) {
    for (uint8_t i = 0; i < door->transport_count; i++) {
        Transport *transport = door->connections[i][0].transport;
        if (transport->flush != NULL) {
            transport->flush(transport);
        }
    }
}

// ## Rate limits
//
// Each is a leaky bucket: an event adds its cost in time, and the clock drains it.
static uint32_t backlog(const Door *door, uint32_t drained_at) {
    return drained_at > door->clock.now ? drained_at - door->clock.now : 0;
}

static void charge(const Door *door, uint32_t *drained_at, uint32_t cost) {
    *drained_at = door->clock.now + backlog(door, *drained_at) + cost;
}

// A code that comes too soon is not even looked at, or the refusal would tell whether it was right.
uint8_t door_judge_code(Door *door, Slice code, bool is_member) {
    if (!is_member && backlog(door, door->guesses_drained_at) > MAX_GUESS_BACKLOG) {
        return CLOSED_TOO_MANY_GUESSES;
    }
    if (slice_is(code, door->code)) {
        return CLOSED_NO_REASON;
    }
    if (!is_member) {
        charge(door, &door->guesses_drained_at, GUESS_COST);
    }
    return CLOSED_WRONG_CODE;
}

static void expel(Connection *connection, uint8_t reason, const Listener *listener) {
    door_close(connection, reason);
    listener->lose(listener->context, connection, reason);
}

static void close_the_idle(Door *door, const Listener *listener) {
    uint32_t now = door->clock.now;
    uint32_t callers = 0;
    Connection *first_caller = NULL;
    for (uint8_t i = 0; i < door->transport_count; i++) {
        for (Connection *at = door->connections[i]; at < door->connections[i] + MAX_LINKS; at++) {
            if (!at->is_open) {
                continue;
            }
            if (at->is_admitted ? now - at->received_at > SILENCE_FATAL
                                : now - at->opened_at > GREETING_TIME) {
                expel(at, CLOSED_SILENT, listener);
            } else if (!at->is_admitted &&
                       (callers++ == 0 || at->opened_at < first_caller->opened_at)) {
                first_caller = at;
            }
        }
    }
    if (callers > MAX_CALLERS) {
        expel(first_caller, CLOSED_SILENT, listener);
    }
}

// ## Events
static void receive(Door *door, Connection *from, const LinkEvent *event,
                    const Listener *listener) {
    Packet packet;
    from->received_at = door->clock.now;
    charge(door, &from->drained_at, PACKET_COST);
    if (backlog(door, from->drained_at) > MAX_PACKET_BACKLOG ||
        event->length > MAX_GUEST_PACKET_BYTES) {
        expel(from, CLOSED_FLOOD, listener);
    } else if (!packet_decode(&packet, event->bytes, event->length)) {
        expel(from, from->is_admitted ? CLOSED_NONSENSE : CLOSED_OTHER_VERSION, listener);
    } else {
        listener->handle_packet(listener->context, from, &packet);
    }
}

static void handle(Door *door, Connection *connection, const LinkEvent *event,
                   const Listener *listener) {
    if (connection->is_open && event->kind == LINK_PACKET) {
        receive(door, connection, event, listener);
    } else if (connection->is_open) {
        connection->is_open = false;
        listener->lose(listener->context, connection,
                       event->reason == CLOSED_FLOOD ? CLOSED_FLOOD : CLOSED_NO_REASON);
    }
    if (event->kind == LINK_OPENED) {
        connection->is_open = true;
        connection->is_admitted = false;
        connection->opened_at = connection->received_at = connection->drained_at = door->clock.now;
    }
}

void door_service(Door *door, const Listener *listener) {
    for (uint8_t i = 0; i < door->transport_count; i++) {
        Transport *transport = door->connections[i][0].transport;
        LinkEvent event = {0};
        for (uint32_t count = 0; count < MAX_EVENTS_A_SERVICE && transport->poll(transport, &event);
             count++) {
            handle(door, &door->connections[i][event.link], &event, listener);
        }
    }
    close_the_idle(door, listener);
}
