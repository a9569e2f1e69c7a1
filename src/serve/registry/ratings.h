// Ratings. What is kept is who has beaten whom, and the arena's code fits ratings to all of that.
#ifndef SERVE_REGISTRY_RATINGS_H
#define SERVE_REGISTRY_RATINGS_H

#include "net/registry.h"
#include "serve/registry/database.h"

typedef struct {
    uint32_t player, elo, played;
} RatedPlayer;

// The people or the bots of one game, the best first. It begins as zeros, and its list must be
// freed.
typedef struct {
    RatedPlayer *players;
    uint32_t count;
    int64_t holds_until;
} Pool;

void ratings_record(Database *database, const Encounter *encounter);

// The query gives the first row, and whether these are bots. `player` is whose own place is wanted.
void ratings_read(Database *database, Pool *pool, const Game *game, const Query *query,
                  uint32_t player, Ranking *ranking);

#endif
