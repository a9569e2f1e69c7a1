#include "net/server.h"

bool server_open(Server *server, const char *code, const Setup *setup, const RoomSettings *settings,
                 uint32_t milliseconds) {
    listener_open(&server->listener, code, milliseconds);
    return room_server_open(&server->room_server, setup, settings, &server->listener.clock);
}

// Returns CLOSED_NO_REASON, or why the client is turned away.
static uint8_t greet(Server *server, Connection *pending, const Packet *packet) {
    if (packet->kind != PACKET_HELLO || packet->hello.version != PROTOCOL_VERSION) {
        return CLOSED_OTHER_VERSION;
    }
    bool is_member = room_find_window(&server->room_server.room, &packet->hello.identity) != NULL;
    uint8_t refusal =
        listener_judge_code(&server->listener, pending, slice_of(packet->hello.code), is_member);
    return refusal != CLOSED_NO_REASON ? refusal
                                       : room_server_admit(&server->room_server, pending, packet);
}

// Unreliable packets may overtake a hello. They are dropped, and come again.
static void handle_packet(void *context, Connection *from, Packet *packet) {
    Server *server = context;
    if (from->is_admitted) {
        room_server_receive(&server->room_server, from, packet);
    } else if (packet_delivery(packet->kind) == RELIABLE) {
        uint8_t refusal = greet(server, from, packet);
        if (refusal != CLOSED_NO_REASON) {
            connection_close(from, refusal);
        }
    }
}

static void lose(void *context, Connection *lost, uint8_t reason) {
    Server *server = context;
    if (lost->is_admitted) {
        room_server_lose(&server->room_server, lost, reason);
    }
}

void server_service(Server *server, uint32_t milliseconds) {
    uint32_t elapsed = clock_tick(&server->listener.clock, milliseconds);
    listener_service(&server->listener, &(ListenerHandlers){server, handle_packet, lose});
    room_server_service(&server->room_server, elapsed);
    listener_flush(&server->listener);
}

void server_close(Server *server) {
    room_server_close(&server->room_server);
    listener_close_all(&server->listener, CLOSED_LEFT);
}
