// # Taking turns
//
// Who sits down next, and how everybody stands. A seat is given as soon as it is free, so that all
// can see who is next, and it then stays its holder's until they have played.
#ifndef NET_TURNS_H
#define NET_TURNS_H

#include "net/room.h"

// Whether they wait for a turn: they want one, and have not been away for too long.
bool turns_is_in_line(const Member *member);

// Between matches: frees the seats of those who are no longer in line, and fills all that it can.
void turns_fill_seats(Room *room);
bool turns_have_all_come(Room *room);

// The leader's say. Choosing a league begins a new one.
void turns_set_order(Room *room, uint32_t order);
void turns_seat(Room *room, Member *chosen);
void turns_unseat(Room *room, Member *member);

// A match begins; and it has a result. `stand_ins` is as for `RoomHooks.report`.
void turns_begin(Room *room);
void turns_finish(Room *room, const Match *match, uint8_t winning_side, uint8_t stand_ins);

// In a league only its own matches count. The second is positive if the first member stands higher.
Record turns_record(const Room *room, const Member *member);
int32_t turns_compare(const Room *room, const Member *first, const Member *second);

#endif
