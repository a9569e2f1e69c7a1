#include "net/listener.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "base/reader.h"

// In milliseconds. An address may give three wrong codes, and then one every two seconds. All
// addresses together may give thirty, and then two a second.
enum { GUESS_COST = 2000, MAX_GUESS_BACKLOG = 2 * GUESS_COST };
enum { COMMON_GUESS_COST = 500, MAX_COMMON_GUESS_BACKLOG = 29 * COMMON_GUESS_COST };
enum {
    PACKET_COST = 1000 / MAX_PACKETS_A_SECOND,
    MAX_PACKET_BACKLOG = MAX_PACKET_BURST * PACKET_COST
};

// A service takes in at most this many events for each link that a transport has room for, so that
// a flood cannot keep it from the rooms.
enum { MAX_EVENTS_A_LINK = 12 };

// In milliseconds: how often all connections are looked over.
enum { SWEEP_INTERVAL = 100 };

void listener_open(Listener *listener, const char *code, uint32_t milliseconds) {
    bytes_clear(listener, sizeof *listener);
    listener->code = code;
    listener->clock.reading = milliseconds;
}

bool listener_add(Listener *listener, Transport *transport, uint16_t capacity) {
    Connection *connections = memory_resize(NULL, capacity * sizeof *connections);
    if (connections == NULL) {
        return false;
    }
    for (uint16_t link = 0; link < capacity; link++) {
        connections[link] = (Connection){.transport = transport, .link = link};
    }
    listener->links[listener->transport_count++] = (Links){transport, capacity, connections};
    if (listener->max_pending < capacity / 2) {
        listener->max_pending = capacity / 2;
    }
    return true;
}

void connection_send(const Connection *to, Packet *packet) {
    packet_send(packet, to->transport, to->link, packet_delivery(packet->kind));
}

void connection_close(Connection *connection, uint8_t reason) {
    if (connection->is_open) {
        connection->is_open = false;
        connection->transport->close(connection->transport, connection->link, reason);
    }
}

void listener_close_all(Listener *listener, uint8_t reason) {
    FOR_EACH_CONNECTION_OF(listener) {
        connection_close(connection, reason);
    }
    listener_flush(listener);
    while (listener->transport_count > 0) {
        memory_free(listener->links[--listener->transport_count].connections);
    }
}

void listener_flush(Listener *listener) {
    for (uint8_t i = 0; i < listener->transport_count; i++) {
        Transport *transport = listener->links[i].transport;
        if (transport->flush != NULL) {
            transport->flush(transport);
        }
    }
}

// ## Rate limits
//
// Each is a leaky bucket: an event adds its cost in time, and the clock drains it.
static uint32_t backlog(const Listener *listener, uint32_t drained_at) {
    uint32_t left = drained_at - listener->clock.now;
    return left <= INT32_MAX ? left : 0;
}

static void charge(const Listener *listener, uint32_t *drained_at, uint32_t cost) {
    *drained_at = listener->clock.now + backlog(listener, *drained_at) + cost;
}

// An address that is not known gets a bucket that has drained.
static Guesser *guesser_at(Listener *listener, uint64_t source) {
    Guesser *emptiest = listener->guessers;
    for (Guesser *at = listener->guessers; at < listener->guessers + MAX_GUESSERS; at++) {
        if (at->source == source) {
            return at;
        }
        emptiest = backlog(listener, at->drained_at) < backlog(listener, emptiest->drained_at)
                       ? at
                       : emptiest;
    }
    *emptiest = (Guesser){source, listener->clock.now};
    return emptiest;
}

// A limit that strangers share lets one of them keep the others out, so only a short code has
// those.
static bool guesses_too_fast(const Listener *listener, const Guesser *guesser) {
    bool is_short = slice_of(listener->code).length < LONG_CODE_LENGTH;
    return ((is_short || guesser->source != LOCAL_SOURCE) &&
            backlog(listener, guesser->drained_at) > MAX_GUESS_BACKLOG) ||
           (is_short && backlog(listener, listener->guesses_drained_at) > MAX_COMMON_GUESS_BACKLOG);
}

static void note_refusal(const Listener *listener, const Connection *refused, uint8_t reason) {
    if (listener->note_refusal != NULL) {
        listener->note_refusal(refused->source, reason);
    }
}

// A code that comes too soon is not even looked at, or the refusal would tell whether it was right.
uint8_t listener_judge_code(Listener *listener, const Connection *from, Slice code,
                            bool is_member) {
    if (listener->code == NULL) {
        return CLOSED_NO_REASON;
    }
    Guesser *guesser = guesser_at(listener, from->source);
    if (!is_member && guesses_too_fast(listener, guesser)) {
        return CLOSED_TOO_MANY_GUESSES;
    }
    if (slice_is(code, listener->code)) {
        return CLOSED_NO_REASON;
    }
    if (!is_member) {
        charge(listener, &guesser->drained_at, GUESS_COST);
        charge(listener, &listener->guesses_drained_at, COMMON_GUESS_COST);
    }
    note_refusal(listener, from, CLOSED_WRONG_CODE);
    return CLOSED_WRONG_CODE;
}

static void expel(const Listener *listener, Connection *connection, uint8_t reason,
                  const ListenerHandlers *handlers) {
    if (reason != CLOSED_SILENT) {
        note_refusal(listener, connection, reason);
    }
    connection_close(connection, reason);
    handlers->lose(handlers->context, connection, reason);
}

static bool is_crowded(const Listener *listener, uint64_t source) {
    uint32_t count = 0;
    FOR_EACH_CONNECTION_OF(listener) {
        count += connection->is_open && connection->source == source;
    }
    return count > MAX_CONNECTIONS_A_SOURCE;
}

// A bucket that was left alone for weeks would look full again when the clock had gone round.
static void renew_buckets(Listener *listener) {
    charge(listener, &listener->guesses_drained_at, 0);
    for (Guesser *at = listener->guessers; at < listener->guessers + MAX_GUESSERS; at++) {
        charge(listener, &at->drained_at, 0);
    }
}

static void close_the_idle(Listener *listener, const ListenerHandlers *handlers) {
    uint32_t now = listener->clock.now;
    FOR_EACH_CONNECTION_OF(listener) {
        if (connection->is_open &&
            (connection->is_admitted ? now - connection->received_at > SILENCE_FATAL
                                     : now - connection->opened_at > GREETING_TIME)) {
            expel(listener, connection, CLOSED_SILENT, handlers);
        }
    }
}

// Returns false if no more are waiting to say hello than may.
static bool close_oldest_pending(Listener *listener, const ListenerHandlers *handlers) {
    uint32_t now = listener->clock.now;
    uint32_t pending = 0;
    Connection *oldest = NULL;
    FOR_EACH_CONNECTION_OF(listener) {
        if (connection->is_open && !connection->is_admitted &&
            (pending++ == 0 || now - connection->opened_at > now - oldest->opened_at)) {
            oldest = connection;
        }
    }
    if (pending > listener->max_pending) {
        expel(listener, oldest, CLOSED_SILENT, handlers);
    }
    return pending > listener->max_pending;
}

// ## Events
static void receive(Listener *listener, Connection *from, const LinkEvent *event,
                    const ListenerHandlers *handlers) {
    Packet packet;
    from->received_at = listener->clock.now;
    charge(listener, &from->drained_at, PACKET_COST);
    if (backlog(listener, from->drained_at) > MAX_PACKET_BACKLOG ||
        event->length > MAX_CLIENT_PACKET_BYTES) {
        expel(listener, from, CLOSED_FLOOD, handlers);
    } else if (!packet_decode(&packet, event->bytes, event->length)) {
        expel(listener, from, from->is_admitted ? CLOSED_NONSENSE : CLOSED_OTHER_VERSION, handlers);
    } else {
        handlers->handle_packet(handlers->context, from, &packet);
    }
}

static void handle(Listener *listener, Connection *connection, const LinkEvent *event,
                   const ListenerHandlers *handlers) {
    if (connection->is_open && event->kind == LINK_PACKET) {
        receive(listener, connection, event, handlers);
    } else if (connection->is_open) {
        connection->is_open = false;
        handlers->lose(handlers->context, connection,
                       event->reason == CLOSED_FLOOD ? CLOSED_FLOOD : CLOSED_NO_REASON);
    }
    if (event->kind == LINK_OPENED) {
        connection->is_open = true;
        connection->is_admitted = false;
        connection->owner = NULL;
        connection->source = event->source;
        connection->opened_at = connection->received_at = connection->drained_at =
            listener->clock.now;
        if (event->source != LOCAL_SOURCE && is_crowded(listener, event->source)) {
            expel(listener, connection, CLOSED_CROWDED, handlers);
        }
    }
}

void listener_service(Listener *listener, const ListenerHandlers *handlers) {
    bool has_newcomer = false;
    for (uint8_t i = 0; i < listener->transport_count; i++) {
        const Links *links = &listener->links[i];
        LinkEvent event = {0};
        for (uint32_t left = MAX_EVENTS_A_LINK * (uint32_t)links->capacity;
             left > 0 && links->transport->poll(links->transport, &event); left--) {
            handle(listener, &links->connections[event.link], &event, handlers);
            has_newcomer |= event.kind == LINK_OPENED;
        }
    }
    while (has_newcomer && close_oldest_pending(listener, handlers)) {
    }
    if (listener->clock.now - listener->swept_at >= SWEEP_INTERVAL) {
        listener->swept_at = listener->clock.now;
        close_the_idle(listener, handlers);
        renew_buckets(listener);
    }
}
