// # The registry, as a server sees it
//
// The registry keeps players, tables and ratings. It may wait for a disk or play a long replay
// through, so a server never waits for it: it asks, and the answer comes to `server_answer` later.
#ifndef NET_REGISTRY_H
#define NET_REGISTRY_H

#include "net/packet.h"

typedef struct {
    uint32_t user; // to whom the answer goes
    uint8_t secret[SECRET_BYTES];
    uint8_t role;
    bool is_hello; // a QUERY_NAME whose name only a new player takes
    Query query;
} Question;

// Two players have met in a match.
typedef struct {
    uint8_t game; // an index of `games`
    uint32_t winner, loser;
    bool is_draw;
} Encounter;

typedef struct {
    void *context;

    // Each question is answered once, unless this returns false because too many are waiting.
    // An entry's text is the whole replay.
    bool (*ask)(void *context, const Question *question, Slice text);
    void (*record)(void *context, const Encounter *encounter);
} Registry;

#endif
