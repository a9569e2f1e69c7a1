// What a room tells its members of itself. A secret is no part of that.
#ifndef NET_ROSTER_H
#define NET_ROSTER_H

#include "net/room.h"

// It is the same for all of them, but for `you`.
void roster_write(Room *room, Roster *roster);

// The entry of whoever has this arrival or seat, or NULL.
const RosterEntry *roster_find(const Roster *roster, uint32_t arrival);
const RosterEntry *roster_seated(const Roster *roster, uint8_t seat);

// Why someone cannot play just now, to follow their name: "has left".
const char *roster_absence(uint8_t absence);

#endif
