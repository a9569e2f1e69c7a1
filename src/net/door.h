// # The door
//
// Everything that reaches a host comes through here, from all of its transports. The door decodes
// packets, checks codes, and closes whatever passes a limit.
#ifndef NET_DOOR_H
#define NET_DOOR_H

#include "net/clock.h"
#include "net/packet.h"

enum { MAX_TRANSPORTS = 3 };

// At most this many may be waiting to say hello; the one who has waited longest makes way.
enum { MAX_CALLERS = 24 };

// A player sends at most 65 packets a second. A link that was blocked delivers them all at once.
enum { MAX_PACKETS_A_SECOND = 200, MAX_PACKET_BURST = 1000 };

typedef struct {
    Transport *transport;
    uint8_t link;
    bool is_open;
    bool is_admitted;
    uint32_t opened_at, received_at;
    uint32_t drained_at; // when the packets' leaky bucket will be empty
} Connection;

typedef struct {
    const char *code;
    Clock clock;
    uint32_t guesses_drained_at;
    uint8_t transport_count;
    Connection connections[MAX_TRANSPORTS][MAX_LINKS];
} Door;

// Who is told what comes through. The door has already closed a connection that is `lost`.
typedef struct {
    void *context;
    void (*handle_packet)(void *context, Connection *from, Packet *packet);
    void (*lose)(void *context, Connection *lost, uint8_t reason);
} Listener;

void door_open(Door *door, const char *code, uint32_t milliseconds);
void door_add(Door *door, Transport *transport);

// Takes in what has arrived, and closes what has been silent for too long.
void door_service(Door *door, const Listener *listener);
void door_flush(Door *door);

// Returns CLOSED_NO_REASON, or why the caller is turned away. Someone who has shown a member's
// token does not wait for the wrong codes of others.
uint8_t door_judge_code(Door *door, Slice code, bool is_member);

void door_send(const Connection *to, Packet *packet);
void door_close(Connection *connection, uint8_t reason);
void door_close_all(Door *door, uint8_t reason);

#endif
