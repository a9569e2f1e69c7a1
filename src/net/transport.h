// # A transport
//
// The protocol knows no socket. It gives packets to one of these and takes events from it, so ENet,
// a WebSocket and the tests' lossy link all serve. Nothing here may block.
#ifndef NET_TRANSPORT_H
#define NET_TRANSPORT_H

#include <stdbool.h>
#include <stdint.h>

// A server's transport numbers its links from 0, and is opened with room for one of these counts.
// A client's has only link 0.
enum { HOST_LINKS = 48, SERVE_LINKS = 2000 };

// A server's packet may hold a level. A client has far less to say.
enum { MAX_PACKET_BYTES = 16 * 1024, MAX_CLIENT_PACKET_BYTES = 1024 };

// A server closes a link on which this much waits to be sent, so that someone who asks and never
// reads cannot take its memory.
enum { MAX_WAITING_BYTES = 128 * 1024 };

// In milliseconds: how long a new link may take to say hello, and any link may be silent.
enum { GREETING_TIME = 5000, SILENCE_FATAL = 10000 };

// After this much silence the others are told. Far less is said between matches.
enum { SILENCE_IN_PLAY = 600, SILENCE_IN_LOBBY = 2500 };

// Why a link was closed: the data of ENet's disconnection, or a WebSocket's close code less
// WEBSOCKET_REASONS. Every release knows CLOSED_OTHER_VERSION by this number.
enum {
    CLOSED_NO_REASON,
    CLOSED_WRONG_CODE,
    CLOSED_TOO_MANY_GUESSES,
    CLOSED_FULL,
    CLOSED_OTHER_VERSION,
    CLOSED_LEFT,
    CLOSED_SILENT,
    CLOSED_NONSENSE,
    CLOSED_FLOOD,
    CLOSED_DESYNC,
    CLOSED_REPLACED,
    CLOSED_BAD_NAME,
    CLOSED_UNTRUSTED, // never sent: TLS refused the server's certificate
    CLOSED_REMOVED,
    CLOSED_STOPPED, // a server that is meant to run for good, and so is expected back
    CLOSED_CROWDED,
    CLOSED_NAME_TAKEN,
    CLOSED_IDLE,
    CLOSED_ERASED,
    CLOSED_BUSY, // the server is full, and not only a room
    CLOSED_REASONS
};
enum { WEBSOCKET_REASONS = 4000 };

// The source of this machine's own links, and so of all that come through a proxy or a tunnel that
// does not say whose they are.
enum { LOCAL_SOURCE = 0 };

typedef enum { LINK_OPENED, LINK_PACKET, LINK_CLOSED } LinkEventKind;

typedef struct {
    LinkEventKind kind;
    uint16_t link;
    uint8_t reason;       // of LINK_CLOSED
    const uint8_t *bytes; // of LINK_PACKET, until the next poll
    uint32_t length;
    uint16_t http_status; // of a client's LINK_CLOSED, if a web server answered in a host's place
    uint64_t source;      // of a server's LINK_OPENED: the same for all links from one address
} LinkEvent;

// Reliable packets arrive once and in order. Others may be lost, doubled or late.
typedef enum { UNRELIABLE, RELIABLE } Delivery;

typedef struct Transport Transport;
struct Transport {
    bool (*poll)(Transport *self, LinkEvent *event); // false if nothing has happened
    void (*send)(Transport *self, uint16_t link, const uint8_t *bytes, uint32_t length,
                 Delivery delivery);

    // What was sent reliably still goes out. The link has no more events until it opens again.
    void (*close)(Transport *self, uint16_t link, uint8_t reason);

    // A client's only: drops link 0 and connects anew. LINK_OPENED or LINK_CLOSED may follow.
    void (*connect)(Transport *self);

    // May be NULL. Follows each batch of packets.
    void (*flush)(Transport *self);
};

// The protocol's time, in milliseconds. It stands still while the program does, so that a laptop's
// sleep or a hidden tab does not count as the other side's silence. It wraps round
// after 49 days, so only the difference of two times has a meaning.
enum { LONGEST_TICK = 500 };
typedef struct {
    uint32_t now;
    uint32_t reading; // of the port's clock, at the last tick
} Clock;

// Returns how far it moved.
static inline uint32_t clock_tick(Clock *clock, uint32_t reading) {
    uint32_t elapsed = reading - clock->reading;
    elapsed = elapsed < LONGEST_TICK ? elapsed : LONGEST_TICK;
    clock->reading = reading;
    clock->now += elapsed;
    return elapsed;
}

#endif
