// # The hall
//
// Where whoever is in no room chooses one: from the list, a new one, or a quick match. It also
// closes the rooms that are empty, and lets go of users who are idle.
#ifndef NET_HALL_H
#define NET_HALL_H

#include "net/directory.h"

// In milliseconds. An empty room is kept only for those who did not say goodbye.
enum { EMPTY_ROOM_HOLD = 5 * 60 * 1000, IDLE_LIMIT = 60 * 60 * 1000 };

// For a user who has just got a name. They go back to the room that holds a place for them, to the
// one that their code names, or else to the hall.
void hall_welcome(Directory *directory, User *user);

// For a user who is in no room.
void hall_handle_request(Directory *directory, User *user, const Request *request);

// Ten times a second is enough, and whenever the directory has news.
void hall_service(Directory *directory, uint32_t elapsed);

#endif
