// # Matchmaking
//
// A quick match is a room like any other, which the server fills: with the next person who asks,
// with a bot from the queue, or in the end with a computer. Matches between players are rated.
#ifndef NET_MATCHMAKING_H
#define NET_MATCHMAKING_H

#include "net/directory.h"

// In milliseconds: how long a person waits for another, and a bot for a person's rematch.
enum { QUICK_MATCH_WAIT = 10 * 1000, REMATCH_WAIT = 15 * 1000 };

// A match's log grows for as long as it lasts, and two good bots may never miss.
enum { MAX_MATCH_MINUTES = 60 };

// Opens a room for two whose results are rated, and puts the user in it. Returns NULL, and tells
// them, if it cannot.
ServedRoom *matchmaking_open_room(Directory *directory, Setup *setup, User *user);

// The game is an index of `games`. The first gives the room of someone who waits, or NULL.
ServedRoom *matchmaking_find_seeker(Directory *directory, uint8_t game, uint8_t seeking);
void matchmaking_seek(Directory *directory, User *user, uint8_t game, uint8_t seeking);

void matchmaking_service(Directory *directory, uint32_t elapsed);

#endif
