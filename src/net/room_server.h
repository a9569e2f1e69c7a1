// # Serving one room
//
// This joins a room's members to their connections and to the match that they play: who has come,
// fallen silent or gone, and what they ask for. room_match.h says when a match starts and ends, and
// room_sending.h what each of them is sent.
#ifndef NET_ROOM_SERVER_H
#define NET_ROOM_SERVER_H

#include "net/room_state.h"

// Seats of PLAYER_HUMAN are for clients. Returns false if memory has run out.
bool room_server_open(RoomServer *server, const Setup *setup, const RoomSettings *settings,
                      const Clock *clock);

// Ends any match, releases everybody, and frees what it has allocated.
void room_server_close(RoomServer *server);

// For a hello whose code was right. Returns CLOSED_NO_REASON, or why there is no way in.
uint8_t room_server_admit(RoomServer *server, Connection *connection, const Packet *packet);

// For connections that have been admitted.
void room_server_receive(RoomServer *server, const Connection *from, const Packet *packet);
void room_server_lose(RoomServer *server, const Connection *lost, uint8_t reason);

// Does all that is due, now that the clock has moved on by `elapsed`.
void room_server_service(RoomServer *server, uint32_t elapsed);

// Whether no match is played or called, so that ten services a second are enough.
bool room_server_is_idle(const RoomServer *server);

#endif
