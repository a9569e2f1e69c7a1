#include "net/room_server.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "net/room_match.h"
#include "net/room_sending.h"
#include "net/roster.h"
#include "net/turns.h"

bool room_server_is_idle(const RoomServer *server) {
    return server->room.phase != ROOM_PLAYING && server->room.countdown == 0;
}

// ## Members
static Member *member_on(RoomServer *server, const Connection *connection) {
    for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
        if (server->peers[i].connection == connection) {
            return &server->room.members[i];
        }
    }
    return NULL;
}

static bool plays(const RoomServer *server, const Member *member) {
    return server->room.phase == ROOM_PLAYING && member->seat != NO_SEAT;
}

static void disconnect(RoomServer *server, Member *member, uint8_t reason) {
    Peer *peer = room_peer(server, member);
    if (peer->connection != NULL) {
        server->settings.release(peer->connection, reason);
    }
    peer->connection = NULL;
    peer->follows = false;
    member->is_connected = false;
}

// If that ends the match, replays are cut to `steps`.
static void lose_member(RoomServer *server, Member *member, uint8_t reason, uint32_t steps) {
    bool is_owner = room_peer(server, member)->connection->transport == server->settings.owner;
    disconnect(server, member, reason);
    member->absence = reason;
    room_notice(&server->room, "%s %s", member->name, roster_absence(reason));
    if (is_owner ||
        (plays(server, member) && room_is_match_for_two(server) && member_has_left(member))) {
        room_break_off_match(server, member, steps);
    }
}

void room_server_lose(RoomServer *server, const Connection *lost, uint8_t reason) {
    lose_member(server, member_on(server, lost), reason, UINT32_MAX);
}

static void connect_member(RoomServer *server, Member *member, Connection *connection,
                           uint8_t attention) {
    *room_peer(server, member) = (Peer){connection, server->clock->now, .attention = attention};
    member->is_connected = true;
    member->absence = attention == ATTENTION_HIDDEN ? ABSENT_HIDDEN : PRESENT;
    if (server->settings.link != NULL) {
        connection_send(connection, &(Packet){.kind = PACKET_LINK, .link = *server->settings.link});
    }
    if (server->room.phase == ROOM_PLAYING) {
        room_send_configuration(server, member);
    } else if (server->room.phase == ROOM_OVER && member->last_seat != NO_SEAT) {
        room_resend_match(server, member);
    }
}

// A window that comes back is as it was. Another brings its own name, and its wish to play.
uint8_t room_server_admit(RoomServer *server, Connection *connection, const Packet *packet) {
    Room *room = &server->room;
    const Hello *hello = &packet->hello;
    Slice name = slice_trim(packet->text);
    Member *member = room_find_window(room, &hello->identity);
    bool is_known_window = member != NULL;
    if (name.length >= NAME_CAPACITY) {
        return CLOSED_BAD_NAME;
    }
    member = is_known_window ? member : room_find_vacated(room, hello, name);
    bool returns = member != NULL;
    if (returns && member->role != hello->role) {
        return CLOSED_REPLACED; // its name and its results are those of who it was
    }
    if (!returns && room_has_banned(room, &hello->identity)) {
        return CLOSED_REMOVED;
    }
    member = returns ? member : room_admit(room, hello);
    if (member == NULL) {
        return CLOSED_FULL;
    }
    disconnect(server, member, returns ? CLOSED_REPLACED : CLOSED_FULL);
    if (!is_known_window) {
        member->identity = hello->identity;
        member->wants_seat = hello->wants_seat;
    }
    if (!returns || (!is_known_window && name.length > 0)) {
        room_rename(room, member, name);
    }
    room_notice(room, returns ? "%s is back" : "%s has come", member->name);
    connect_member(server, member, connection, hello->attention);
    if (room->arrivals == 1) {
        room_notice(room, ""); // there is nobody to tell
    }
    return CLOSED_NO_REASON;
}

// A program that is killed closes nothing, so its player may well be back, and taken for a second
// window, before they are missed.
static void merge_with_later_window(RoomServer *server, Member *silent) {
    FOR_EACH_MEMBER_OF(&server->room) {
        Peer later = *room_peer(server, member);
        if (member->arrival > silent->arrival && later.connection != NULL &&
            (int32_t)(later.connection->opened_at - room_peer(server, silent)->received_at) > 0 &&
            same_device(&member->identity, &silent->identity) && member->role == silent->role &&
            !plays(server, member) && member->record.played == 0 &&
            member->wants_seat == silent->wants_seat) {
            silent->identity = member->identity;
            *room_peer(server, member) = (Peer){0};
            room_forget(&server->room, member);
            room_notice(&server->room, "%s is back", silent->name);
            disconnect(server, silent, CLOSED_REPLACED);
            connect_member(server, silent, later.connection, later.attention);
            return;
        }
    }
}

static uint8_t absence_of(RoomServer *server, const Member *member) {
    const Peer *peer = room_peer(server, member);
    uint32_t patience = plays(server, member) ? SILENCE_IN_PLAY : SILENCE_IN_LOBBY;
    if (!member->is_connected) {
        return member->absence;
    }
    if (peer->attention == ATTENTION_HIDDEN) {
        return ABSENT_HIDDEN;
    }
    if (server->clock->now - peer->received_at > patience) {
        return CLOSED_SILENT;
    }
    if (peer->attention == ATTENTION_BUSY) {
        return ABSENT_BUSY;
    }
    bool is_stood_in = plays(server, member) && server->authority.seats[member->seat].is_automatic;
    return is_stood_in ? ABSENT_BEHIND : PRESENT;
}

// A dialog costs a seat only if it keeps a match waiting.
static void service_member(RoomServer *server, Member *member, uint32_t elapsed) {
    Room *room = &server->room;
    uint8_t absence = absence_of(server, member);
    uint32_t before = member->absent_for;
    bool is_news = absence != member->absence;
    member->absence = absence;
    if (!member_is_away(member) && (absence != ABSENT_BUSY || !room->is_called)) {
        member->absent_for = 0;
    } else if (before < SEAT_HOLD) {
        member->absent_for += elapsed;
    }
    room->has_changed |= is_news || (before < LEAD_HOLD) != (member->absent_for < LEAD_HOLD) ||
                         (before < SEAT_HOLD) != (member->absent_for < SEAT_HOLD);
    if (is_news && absence == CLOSED_SILENT) {
        merge_with_later_window(server, member);
    }
}

// ## Requests
//
// A device that is removed while it is here stays out. One that is only tidied away may come back.
static void remove_member(RoomServer *server, Member *member) {
    if (!member_is_away(member)) {
        room_ban(&server->room, &member->identity);
    }
    room_notice(&server->room, "%s was removed", member->name);
    disconnect(server, member, CLOSED_REMOVED);
    room_forget(&server->room, member);
}

static void obey_leader(RoomServer *server, const Request *request) {
    Room *room = &server->room;
    Member *named = room_find_arrival(room, request->value);
    if (request->kind == REQUEST_GAME) {
        room_choose_game(room, request->value);
    } else if (request->kind == REQUEST_LEVEL) {
        room_choose_level(room, request->value);
    } else if (request->kind == REQUEST_OPTION) {
        room_set_option(room, request->index, request->value);
    } else if (request->kind == REQUEST_SEATS) {
        room_set_seats(room, request->value);
    } else if (request->kind == REQUEST_PLAYERS) {
        room_expect(room, request->value);
    } else if (request->kind == REQUEST_ORDER) {
        turns_set_order(room, request->value);
    } else if (request->kind == REQUEST_SEAT && named != NULL) {
        turns_seat(room, named);
    } else if (request->kind == REQUEST_UNSEAT && named != NULL) {
        turns_unseat(room, named);
    } else if (request->kind == REQUEST_REMOVE && named != NULL && named != room_leader(room)) {
        remove_member(server, named);
    }
    turns_fill_seats(room);
    room_follow_lineup(server);

    // No match starts while the leader is choosing.
    room->phase = ROOM_LOBBY;
    room->is_called = false;
    server->had_all_come = true;
}

// Strangers have agreed to one match, so the next needs the word of each person who would play.
static bool have_all_agreed(Room *room, Member *asker) {
    asker->has_agreed = true;
    FOR_EACH_MEMBER_OF(room) {
        if (member->seat != NO_SEAT && member->role != ROLE_BOT && !member->has_agreed) {
            return false;
        }
    }
    return true;
}

static void handle_request(RoomServer *server, Member *member, const Packet *packet) {
    Room *room = &server->room;
    const Request *request = &packet->request;
    bool leads = member == room_leader(room);
    bool is_between = room->phase != ROOM_PLAYING;
    room->has_changed = true;
    if (request->kind == REQUEST_PLAY && !room->is_quick &&
        member->wants_seat != (request->value != 0)) {
        member->wants_seat = !member->wants_seat;
        member->ticket = ++room->last_ticket;
    } else if (request->kind == REQUEST_NAME && packet->text.length >= NAME_CAPACITY) {
        lose_member(server, member, CLOSED_BAD_NAME, UINT32_MAX);
    } else if (request->kind == REQUEST_NAME) {
        room_rename(room, member, slice_trim(packet->text));
    } else if (request->kind == REQUEST_ATTENTION && request->value < ATTENTIONS) {
        room_peer(server, member)->attention = (uint8_t)request->value;
    } else if (request->kind == REQUEST_START && is_between && room->is_quick) {
        room->is_called |=
            member->seat != NO_SEAT && member->role != ROLE_BOT && have_all_agreed(room, member);
    } else if (request->kind == REQUEST_START && is_between) {
        room->is_called |=
            leads || (room->phase == ROOM_OVER && member->wants_seat && member->role != ROLE_BOT);
    } else if (request->kind == REQUEST_WAIT && room->is_called &&
               (leads || member->seat != NO_SEAT)) {
        room->is_called = member->has_agreed = false;
        room_notice(room, "%s is not ready", member->name);
    } else if (request->kind == REQUEST_LOBBY &&
               (leads || (plays(server, member) && server->waited > 0))) {
        if (!is_between) {
            room_notice(room, "%s ended the match", member->name);
        }
        room_break_off_match(server, member, UINT32_MAX);
        room->phase = ROOM_LOBBY;
        room->is_called = false;
    } else if (request->kind >= REQUEST_GAME && leads && is_between &&
               room->seeking == SEEKS_NOBODY) {
        obey_leader(server, request);
    }
}

// ## Packets
//
// The buttons of someone who is not looking do not count, so their stand-in stays.
static void handle_inputs(RoomServer *server, Member *member, const Packet *packet) {
    Peer *peer = room_peer(server, member);
    if (!peer->follows || packet->match != server->match) {
        return;
    }
    uint8_t seat = peer->attention == ATTENTION_HERE ? member->seat : NO_SEAT;
    uint32_t news = server->authority.news;
    uint8_t reason = authority_take(&server->authority, seat, &packet->inputs);
    if (reason != CLOSED_NO_REASON) {
        lose_member(server, member, reason, UINT32_MAX);
        return;
    }
    peer->sent_news += server->authority.news - news; // their own buttons are none to them
    peer->wants_steady = packet->inputs.wants_steady;
    room_note_acknowledged(server, peer, packet->inputs.acknowledged);
}

// In an idle room both ends doze, and a round trip would mostly measure that.
static void handle_echo(RoomServer *server, Member *member, uint32_t sent_at) {
    uint32_t sample = server->clock->now - sent_at;
    server->room.has_changed |= !member->has_answered;
    member->has_answered = true;
    if (sample < SILENCE_IN_LOBBY && !room_server_is_idle(server)) {
        member->round_trip =
            (uint16_t)(member->round_trip > 0 ? (3U * member->round_trip + sample) / 4 : sample);
    }
}

void room_server_receive(RoomServer *server, const Connection *from, const Packet *packet) {
    Member *member = member_on(server, from);
    room_peer(server, member)->received_at = server->clock->now;
    if (packet->kind == PACKET_INPUTS) {
        handle_inputs(server, member, packet);
    } else if (packet->kind == PACKET_ECHO) {
        handle_echo(server, member, packet->time);
    } else if (packet->kind == PACKET_REQUEST) {
        handle_request(server, member, packet);
    } else if (packet->kind == PACKET_LEAVE) {
        lose_member(server, member, CLOSED_LEFT,
                    packet->match == server->match ? packet->steps : UINT32_MAX);
    } else {
        lose_member(server, member, CLOSED_NONSENSE, UINT32_MAX);
    }
}

// ## As time passes
void room_server_service(RoomServer *server, uint32_t elapsed) {
    room_run_match(server, elapsed);
    FOR_EACH_MEMBER_OF(&server->room) {
        service_member(server, member, elapsed);
    }
    room_service_phase(server, elapsed);
    room_send_news(server);
}

// ## Opening and closing
bool room_server_open(RoomServer *server, const Setup *setup, const RoomSettings *settings,
                      const Clock *clock) {
    bytes_clear(server, sizeof *server);
    server->clock = clock;
    server->settings = *settings;
    server->match = settings->chance;
    bool is_open = room_open(&server->room, setup, settings->players, &settings->hooks);
    turns_set_order(&server->room, settings->order);
    return is_open;
}

void room_server_close(RoomServer *server) {
    room_end_match(server, UINT32_MAX);
    for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
        disconnect(server, &server->room.members[i], CLOSED_LEFT);
    }
    input_log_free(&server->authority.log);
    replay_file_free(&server->played);
    memory_free(server->configuration.at);
    room_free(&server->room);
}
