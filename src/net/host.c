#include "net/host.h"

#include "base/bytes.h"
#include "net/host_parts.h"

// In milliseconds.
enum { PING_INTERVAL = 250, ROSTER_MIN_INTERVAL = 50, ROSTER_INTERVAL = 1000 };

void host_open(Host *host, const Setup *setup, const HostSettings *settings,
               uint32_t milliseconds) {
    bytes_clear(host, offsetof(Host, offer));
    host->settings = *settings;
    host->match = (uint8_t)settings->secret(); // so that no guest takes it for an earlier host's
    door_open(&host->door, settings->code, milliseconds);
    room_open(&host->room, setup, settings->players);
    host->room.recall = settings->recall;
    host->room.log = settings->log;
}

// ## Packets
static void handle_request(Host *host, Member *member, const Packet *packet) {
    Room *room = &host->room;
    uint8_t kind = packet->request.kind;
    bool is_between = room->phase == ROOM_LOBBY || room->phase == ROOM_OVER;
    if (kind >= REQUEST_START && member != room_leader(room)) {
        return;
    }
    if (kind == REQUEST_SEAT) {
        member->wants_seat = packet->request.value;
    } else if (kind == REQUEST_NAME && packet->text.length >= NAME_CAPACITY) {
        host_lose_member(host, member, CLOSED_BAD_NAME, UINT32_MAX);
    } else if (kind == REQUEST_NAME) {
        room_rename(room, member, slice_trim(packet->text));
    } else if ((kind == REQUEST_START && is_between) ||
               (kind == REQUEST_REMATCH && room->phase == ROOM_OVER && member->wants_seat)) {
        room_fill_seats(room);
        host_start_match(host);
    } else if (kind == REQUEST_LOBBY || (kind > REQUEST_LOBBY && is_between)) {
        host_end_match(host, UINT32_MAX);
        relay_end(&host->relay, room, "");
        room->phase = ROOM_LOBBY;
        if (kind == REQUEST_GAME) {
            room_choose_game(room, packet->request.value);
        } else if (kind == REQUEST_PLAYERS) {
            room_expect(room, packet->request.value);
        }
        host->was_full = true; // so that no match starts while the leader is choosing
    }
    room->has_changed = true;
}

static void handle_inputs(Host *host, Member *member, const Packet *packet) {
    Client *client = host_client(host, member);
    if (!client->follows || packet->match != host->match) {
        return;
    }
    client->played_at = host->door.clock.now;
    uint8_t reason = referee_take(&host->referee, member->seat, &packet->inputs);
    if (reason != CLOSED_NO_REASON) {
        host_lose_member(host, member, reason, UINT32_MAX);
        return;
    }
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        if (packet->inputs.acknowledged[seat] >= client->acknowledged[seat] + MAX_RUNS) {
            client->sent_at = 0; // it is catching up
        }
        if (packet->inputs.acknowledged[seat] > client->acknowledged[seat]) {
            client->acknowledged[seat] = packet->inputs.acknowledged[seat];
        }
    }
}

static void handle_echo(Host *host, Member *member, uint32_t sent_at) {
    Client *client = host_client(host, member);
    uint32_t sample = host->door.clock.now - sent_at;
    if (sample < SILENCE_UNSEATS) {
        member->round_trip =
            (uint16_t)(client->has_answered ? (3U * member->round_trip + sample) / 4 : sample);
        client->has_answered = true;
    }
}

static bool is_v1_play(const Packet *packet) {
    return packet->kind >= PACKET_V1_PADS && packet->kind <= PACKET_V1_DESYNC;
}

static void handle_member_packet(Host *host, Member *member, const Packet *packet) {
    if (packet->kind == PACKET_INPUTS) {
        handle_inputs(host, member, packet);
    } else if (packet->kind == PACKET_ECHO) {
        handle_echo(host, member, packet->time);
    } else if (packet->kind == PACKET_REQUEST) {
        handle_request(host, member, packet);
    } else if (packet->kind == PACKET_LEAVE) {
        host_lose_member(host, member, CLOSED_LEFT,
                         packet->match == host->match ? packet->steps : UINT32_MAX);
    } else {
        host_lose_member(host, member, CLOSED_NONSENSE, UINT32_MAX);
    }
}

// Unreliable packets may overtake a hello. They are dropped, and come again.
static void handle_caller_packet(Host *host, Connection *caller, const Packet *packet) {
    uint8_t refusal = CLOSED_NO_REASON;
    if (caller == host->relay.old) {
        const Member *first = room_seated(&host->room, 0);
        if (packet->kind == PACKET_V1_READY && host->relay.member == NULL) {
            relay_begin(&host->relay, &host->room,
                        first != NULL ? host_client(host, first)->connection : NULL);
        }
    } else if (packet->kind == PACKET_V1_HELLO) {
        refusal = door_judge_code(&host->door, packet->text, false);
        if (refusal == CLOSED_NO_REASON) {
            relay_greet(&host->relay, &host->room, caller);
        }
    } else if (packet_delivery(packet->kind) == RELIABLE) {
        refusal = host_greet(host, caller, packet);
    }
    if (refusal != CLOSED_NO_REASON) {
        door_close(caller, refusal);
    }
}

static void lose(void *context, Connection *connection, uint8_t reason) {
    Host *host = context;
    Member *member = host_member_on(host, connection);
    if (member != NULL) {
        host_lose_member(host, member, reason, UINT32_MAX);
    } else if (connection == host->relay.old) {
        relay_end(&host->relay, &host->room,
                  reason == CLOSED_SILENT ? "No word from the other player for ten seconds"
                                          : "The other player has left");
    }
}

static void handle_packet(void *context, Connection *from, Packet *packet) {
    Host *host = context;
    Member *member = host_member_on(host, from);
    if (member != NULL) {
        host_client(host, member)->received_at = host->door.clock.now;
    }
    if (is_v1_play(packet)) {
        relay_pass(&host->relay, &host->room, from, packet);
    } else if (member != NULL) {
        handle_member_packet(host, member, packet);
    } else {
        handle_caller_packet(host, from, packet);
    }
}

// ## Timers
static void service_room(Host *host) {
    Room *room = &host->room;
    uint32_t now = host->door.clock.now;
    for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
        if (room->members[i].arrival != 0) {
            host_service_member(host, &room->members[i]);
        }
    }
    host->occupied_at = room_leader(room) != NULL ? now : host->occupied_at;
    bool is_deserted = now - host->occupied_at > SILENCE_FATAL;
    if (room->phase == ROOM_PLAYING && (is_deserted || timeline_is_over(&host->referee.timeline))) {
        host_end_match(host, UINT32_MAX);
    }
    if (room->phase == ROOM_LOBBY || room->phase == ROOM_OVER) {
        room_fill_seats(room);
        room->phase = is_deserted ? ROOM_LOBBY : room->phase;
        bool is_full = room_is_full(room);
        if (is_full && !host->was_full && room->phase == ROOM_LOBBY) {
            host_start_match(host);
        }
        host->was_full = is_full;
    }
}

static void send_news(Host *host) {
    Room *room = &host->room;
    uint32_t now = host->door.clock.now;
    bool tells = now - host->told_at >= (room->has_changed ? ROSTER_MIN_INTERVAL : ROSTER_INTERVAL);
    for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
        Client *client = &host->clients[i];
        if (client->connection == NULL) {
            continue;
        }
        if (tells) {
            Packet packet = {.kind = PACKET_ROSTER};
            room_write_roster(room, &room->members[i], &packet.roster);
            door_send(client->connection, &packet);
        }
        if (client->pinged_at == 0 || now - client->pinged_at >= PING_INTERVAL) {
            client->pinged_at = now;
            door_send(client->connection, &(Packet){.kind = PACKET_PING, .time = now});
        }
        host_send_frames(host, &room->members[i], client);
    }
    if (tells) {
        host->told_at = now;
        room->has_changed = false;
    }
}

void host_service(Host *host, uint32_t milliseconds) {
    uint32_t elapsed = clock_tick(&host->door.clock, milliseconds);
    door_service(&host->door, &(Listener){host, handle_packet, lose});
    if (host->room.phase == ROOM_PLAYING) {
        referee_run(&host->referee, elapsed);
    }
    service_room(host);
    send_news(host);
    door_flush(&host->door);
}

void host_close(Host *host) {
    host_end_match(host, UINT32_MAX);
    relay_end(&host->relay, &host->room, "");
    door_close_all(&host->door, CLOSED_LEFT);
}
