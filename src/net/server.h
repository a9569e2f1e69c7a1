// # A server
//
// Clients reach a server through its listener, and those with the right code go on to its one room,
// or to its hall and from there to any of many. It has no player of its own, and like a client it
// knows no socket. All that it has hangs from one value, which must stay where it was opened.
#ifndef NET_SERVER_H
#define NET_SERVER_H

#include "net/directory.h"

typedef struct {
    Listener listener;
    Directory directory;
    uint32_t hall_serviced_at;
} Server;

// With one room, or with a hall. The first returns false if memory has run out. Then give
// `listener_add` each transport.
bool server_open(Server *server, const char *code, const Setup *setup, const RoomSettings *settings,
                 uint32_t milliseconds);
void server_open_hall(Server *server, const char *code, const HallSettings *settings,
                      uint32_t milliseconds);

// Does all that is due. Unless it is idle, call it at least once a frame; more often passes buttons
// on sooner. While it is, ten times a second are enough.
void server_service(Server *server, uint32_t milliseconds);
bool server_is_idle(const Server *server);

// What the registry has to say. The user or the player may have gone since.
void server_answer(Server *server, uint32_t number, Packet *answer);
void server_erase_player(Server *server, uint32_t player);

typedef struct {
    uint32_t people, bots, rooms, matches;
} ServerCounts;

ServerCounts server_count(const Server *server);

void server_close(Server *server);

#endif
