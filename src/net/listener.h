// # The listener
//
// Everything that reaches a server comes through here, from all of its transports. The listener
// decodes packets, checks codes, and closes whatever passes a limit.
#ifndef NET_LISTENER_H
#define NET_LISTENER_H

#include "net/packet.h"

enum { MAX_TRANSPORTS = 4 };

// A player sends at most 65 packets a second. A link that was blocked delivers them all at once.
enum { MAX_PACKETS_A_SECOND = 200, MAX_PACKET_BURST = 1000 };

// A whole school may be behind one address. LOCAL_SOURCE has no limit.
enum { MAX_CONNECTIONS_A_SOURCE = 128 };

// A code of this length cannot be found by trying, however many try.
enum { LONG_CODE_LENGTH = 16 };

typedef struct {
    Transport *transport;
    uint16_t link;
    bool is_open;
    bool is_admitted;
    void *owner; // for the server's use; NULL when the link opens
    uint64_t source;
    uint32_t opened_at, received_at;
    uint32_t drained_at; // when the packets' leaky bucket will be empty
} Connection;

// An address that has lately given wrong codes. For a short code, the limit on all of them
// together lets fewer than this many be remembered at once.
enum { MAX_GUESSERS = 64 };
typedef struct {
    uint64_t source;
    uint32_t drained_at;
} Guesser;

typedef struct {
    Transport *transport;
    uint16_t capacity;
    Connection *connections; // by link
} Links;

typedef struct {
    const char *code;                                      // NULL if any will do
    void (*note_refusal)(uint64_t source, uint8_t reason); // may be NULL
    Clock clock;
    uint32_t guesses_drained_at;
    Guesser guessers[MAX_GUESSERS];
    uint32_t swept_at;
    uint16_t max_pending; // that wait to say hello; the one who has waited longest makes way
    uint8_t transport_count;
    Links links[MAX_TRANSPORTS];
} Listener;

// Open or not.
#define FOR_EACH_CONNECTION_OF(listener)                                                           \
    for (const Links *links = (listener)->links;                                                   \
         links < (listener)->links + (listener)->transport_count; links++)                         \
        for (Connection *connection = links->connections;                                          \
             connection < links->connections + links->capacity; connection++)

// Who is told what comes through. The listener has already closed a connection that is `lost`.
typedef struct {
    void *context;
    void (*handle_packet)(void *context, Connection *from, Packet *packet);
    void (*lose)(void *context, Connection *lost, uint8_t reason);
} ListenerHandlers;

void listener_open(Listener *listener, const char *code, uint32_t milliseconds);

// `capacity` is how many links the transport has. Returns false if memory has run out.
bool listener_add(Listener *listener, Transport *transport, uint16_t capacity);

// Takes in what has arrived, and closes what has been silent for too long.
void listener_service(Listener *listener, const ListenerHandlers *handlers);
void listener_flush(Listener *listener);

// Returns CLOSED_NO_REASON, or why the client is turned away. Someone who has shown a member's
// secret does not wait for the wrong codes of others.
uint8_t listener_judge_code(Listener *listener, const Connection *from, Slice code, bool is_member);

void connection_send(const Connection *to, Packet *packet);
void connection_close(Connection *connection, uint8_t reason);

// Also lets go of the transports, and frees their connections.
void listener_close_all(Listener *listener, uint8_t reason);

#endif
