// What a room sends to each of its members, and how often.
#ifndef NET_ROOM_SENDING_H
#define NET_ROOM_SENDING_H

#include "net/room_state.h"

void room_send_configuration(RoomServer *server, const Member *member);
void room_send_end(RoomServer *server, Peer *peer, uint32_t steps);

// Sends all of the match that is over, to a player who may have missed its end.
void room_resend_match(RoomServer *server, const Member *member);

void room_note_acknowledged(const RoomServer *server, Peer *peer,
                            const uint32_t acknowledged[MAX_SEATS]);

// Whichever rosters, pings and frames are due.
void room_send_news(RoomServer *server);

#endif
