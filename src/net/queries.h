// Passes users' queries on to the registry, within limits, and puts an entry's parts together.
#ifndef NET_QUERIES_H
#define NET_QUERIES_H

#include "net/directory.h"

// For each user; in bytes, for all entries that are on their way, of which one address may have an
// eighth; and in milliseconds, for one.
enum { MAX_OPEN_QUESTIONS = 8, MAX_ARRIVING_BYTES = 32 << 20, ENTRY_TIME = 60 * 1000 };

// These may drop the user. The first asks who they are.
void queries_greet(Directory *directory, User *user, Slice name);
void queries_receive(Directory *directory, User *user, const Packet *packet);

// Gives up an entry that takes too long.
void queries_service(Directory *directory, User *user);

#endif
