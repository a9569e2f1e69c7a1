// The life of a room's match: its countdown, stand-ins for players who are missing, and its end.
#ifndef NET_ROOM_MATCH_H
#define NET_ROOM_MATCH_H

#include "net/room_state.h"

// Plays the frames that are due, if a match is on.
void room_run_match(RoomServer *server, uint32_t elapsed);

// Counts down, starts, pauses or ends a match, by who is present now.
void room_service_phase(RoomServer *server, uint32_t elapsed);

// For when the seats may have changed.
void room_follow_lineup(RoomServer *server);

bool room_is_match_for_two(const RoomServer *server);

// With its result or without; then replays are cut to `steps`. Harmless if there is no match.
void room_end_match(RoomServer *server, uint32_t steps);

// The same, by this member or with NULL by the clock. Someone who has been waited out has broken it
// off, whoever then says so.
void room_break_off_match(RoomServer *server, const Member *member, uint32_t steps);

#endif
