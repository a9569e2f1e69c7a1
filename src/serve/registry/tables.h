// # Tables that cannot be typed in
//
// An entry is a replay. Its table follows from its setup, and its score from playing it through. A
// player has one in each table: their best, and of equals the first.
#ifndef SERVE_REGISTRY_TABLES_H
#define SERVE_REGISTRY_TABLES_H

#include <time.h>

#include "net/packet.h"
#include "serve/registry/database.h"

enum { MAX_ENTRIES_AN_HOUR = 300 }; // that are checked for one player

// `player` is whose own place is wanted, or 0.
void tables_read(Database *database, Slice table, uint32_t first_row, uint32_t player,
                 Ranking *ranking);

// Gives the top of its table, or a refusal. `now` decides which days' games are still open.
void tables_enter(Database *database, uint32_t player, Slice replay, time_t now, Ranking *ranking);

// Writes the part of an entry's replay at an offset. Returns the whole one's length, or 0.
uint32_t tables_read_replay(Database *database, uint32_t entry, uint32_t offset, Writer *part);

#endif
