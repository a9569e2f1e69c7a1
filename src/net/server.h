// # A server
//
// Clients reach a server through its listener, and those with the right code go on to its room.
// It has no player of its own, and like a client it knows no socket. All that it has hangs from
// one value, which must stay where it was opened.
#ifndef NET_SERVER_H
#define NET_SERVER_H

#include "net/room_server.h"

typedef struct {
    Listener listener;
    RoomServer room_server;
} Server;

// Returns false if memory has run out. Then give `listener_add` each transport.
bool server_open(Server *server, const char *code, const Setup *setup, const RoomSettings *settings,
                 uint32_t milliseconds);

// Does all that is due. Unless `room_server_is_idle`, call it at least once a frame; more often
// passes buttons on sooner.
void server_service(Server *server, uint32_t milliseconds);

void server_close(Server *server);

#endif
