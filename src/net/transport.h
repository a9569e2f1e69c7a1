// # A transport
//
// The protocol knows no socket. It gives packets to one of these and takes events from it, so ENet,
// a WebSocket and the tests' lossy link all serve. Nothing here may block.
#ifndef NET_TRANSPORT_H
#define NET_TRANSPORT_H

#include <stdbool.h>
#include <stdint.h>

// A host's transport numbers its links from 0. A guest's has only link 0.
enum { MAX_LINKS = 48 };

// A host's packet may hold a level. A guest has far less to say.
enum { MAX_PACKET_BYTES = 16 * 1024, MAX_GUEST_PACKET_BYTES = 1024 };

// Why a link was closed: the data of ENet's disconnection, or a WebSocket's close code less
// WEBSOCKET_REASONS. Version 1 knows the first five.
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
    CLOSED_UNTRUSTED, // never sent: TLS refused the host's certificate
    CLOSED_REASONS
};
enum { WEBSOCKET_REASONS = 4000 };

typedef enum { LINK_OPENED, LINK_PACKET, LINK_CLOSED } LinkEventKind;

typedef struct {
    LinkEventKind kind;
    uint8_t link;
    uint8_t reason;       // of LINK_CLOSED
    const uint8_t *bytes; // of LINK_PACKET, until the next poll
    uint32_t length;
} LinkEvent;

// Reliable packets arrive once and in order. Others may be lost, doubled or late.
typedef enum { UNRELIABLE, RELIABLE } Delivery;

typedef struct Transport Transport;
struct Transport {
    bool (*poll)(Transport *self, LinkEvent *event); // false if nothing has happened
    void (*send)(Transport *self, uint8_t link, const uint8_t *bytes, uint32_t length,
                 Delivery delivery);

    // What was sent reliably still goes out. The link has no more events until it opens again.
    void (*close)(Transport *self, uint8_t link, uint8_t reason);

    // A guest's only: drops link 0 and connects anew. LINK_OPENED or LINK_CLOSED may follow.
    void (*dial)(Transport *self);

    // May be NULL. Follows each batch of packets.
    void (*flush)(Transport *self);
};

#endif
