// # Players
//
// A player is a name and some devices. There is nothing else to know of them.
#ifndef SERVE_REGISTRY_PLAYERS_H
#define SERVE_REGISTRY_PLAYERS_H

#include "net/registry.h"
#include "serve/registry/database.h"

// Past this, the player who has been away longest with no entry and no match makes way.
enum { MAX_PLAYERS = 200000, MAX_DEVICES_A_PLAYER = 32 };

// The asker's number, or 0.
uint32_t players_find(Database *database, const Question *question);

// Leaves `name` as it is if there is no such player.
void players_read_name(Database *database, uint32_t player, char name[NAME_CAPACITY]);

// For QUERY_NAME, QUERY_LINK_CODE and QUERY_LINK.
void players_answer(Database *database, const Question *question, Slice text, Profile *profile);

// Removes a player with all that is theirs. `forget` is given the hash of each of their devices.
// Returns false if there is no such player, or the database has failed.
bool players_remove(Database *database, const char *name, uint32_t *entry_count,
                    void (*forget)(const uint8_t *hash));

#endif
