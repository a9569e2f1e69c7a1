#include "net/room_server.h"

#include "base/bytes.h"
#include "base/memory.h"

#define OUT_OF_MEMORY "the host is out of memory"

// All in milliseconds.
enum {
    PLAYER_SEND_INTERVAL = 30,
    WATCHER_SEND_INTERVAL = 60,
    PING_INTERVAL = 250,
    ROSTER_MIN_INTERVAL = 50,
    ROSTER_INTERVAL = 1000,
    SILENCE_UNSEATS = 3000, // between matches

    // A seat has been silent for MAX_PREDICTION before it begins to hold up play.
    HOLD_UP_BEFORE_STAND_IN = 1000,
    HOLD_UP_FATAL = SILENCE_FATAL - 1000,
};

// Someone who is still catching up when the match ends gets at most this many more packets.
enum { MAX_LAST_PACKETS = 32 };

static Peer *peer_of(RoomServer *server, const Member *member) {
    return &server->peers[member - server->room.members];
}

// ## Starting a match
static void send_configuration(RoomServer *server, const Member *member) {
    Peer *peer = peer_of(server, member);
    bytes_clear(peer->acknowledged, sizeof peer->acknowledged);
    peer->follows = server->authority.now < MAX_LOG_FRAMES / 2; // or the log's start may be gone
    if (peer->follows) {
        connection_send(peer->connection, &(Packet){.kind = PACKET_MATCH,
                                                    .match = server->match,
                                                    .text = server->configuration,
                                                    .seat = member->last_seat});
    }
}

static void seat_programs(const RoomServer *server, Match *match) {
    const RoomHooks *hooks = &server->room.hooks;
    if (hooks->seat_programs != NULL) {
        hooks->seat_programs(hooks->context, match);
    }
}

// Returns NULL, or why it cannot.
static const char *configure(RoomServer *server, ParseError *error) {
    Setup setup;
    const char *why = room_make_setup(&server->room, &setup);
    if (why != NULL) {
        return why;
    }
    Writer writer = GROWING_WRITER;
    bool fits = configuration_write(&setup, &writer);
    memory_free(server->configuration.at);
    server->configuration = writer_text(&writer);
    if (!fits) {
        return "the level is too large to send";
    }
    if (!configuration_read(&server->played, server->configuration, error)) {
        return error->cause;
    }
    return input_log_start(&server->authority.log, &server->played.replay.setup, server->recorder)
               ? NULL
               : OUT_OF_MEMORY;
}

static void start_match(RoomServer *server) {
    Room *room = &server->room;
    ParseError error;
    const char *why = configure(server, &error);
    if (why != NULL) {
        room->phase = ROOM_LOBBY;
        room_notice(room, "The match cannot start: %s", why);
        return;
    }
    seat_programs(server, server->authority.log.confirmed);
    authority_start(&server->authority);
    server->match++;
    room->setup.seed++;
    room->phase = ROOM_PLAYING;
    room_notice(room, "");
    for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
        room->members[i].last_seat = room->members[i].seat;
        if (room->members[i].is_connected) {
            send_configuration(server, &room->members[i]);
        }
    }
}

// ## Ending a match
//
// The last frames go reliably, so that every replay is whole before anything else happens.
static void send_end(RoomServer *server, Peer *peer, uint32_t steps) {
    Packet packet = {.kind = PACKET_FRAMES, .match = server->match};
    bool is_all = false;
    for (uint8_t i = 0; i < MAX_LAST_PACKETS && !is_all; i++) {
        is_all = authority_write(&server->authority, peer->acknowledged, &packet.frames);
        packet_send(&packet, peer->connection->transport, peer->connection->link, RELIABLE);
        for (uint8_t seat = 0; seat < packet.frames.seat_count; seat++) {
            peer->acknowledged[seat] = stream_end(&packet.frames.streams[seat]);
        }
    }
    connection_send(peer->connection,
                    &(Packet){.kind = PACKET_END, .match = server->match, .steps = steps});
}

// Sends all of the match that is over, to a player who may have missed its end.
static void resend_match(RoomServer *server, const Member *member) {
    Peer *peer = peer_of(server, member);
    send_configuration(server, member);
    if (peer->follows) {
        send_end(server, peer, UINT32_MAX);
    }
    peer->follows = false;
}

// With its result or without; then replays are cut to `steps`. Harmless if there is no match.
static void end_match(RoomServer *server, uint32_t steps) {
    Room *room = &server->room;
    InputLog *log = &server->authority.log;
    if (room->phase != ROOM_PLAYING) {
        return;
    }
    authority_run(&server->authority, 0);
    uint8_t result = log->confirmed->state.standing.result;
    steps = result == RESULT_UNFINISHED ? steps : UINT32_MAX;
    input_log_stop(log, steps);
    room_tally(room, &log->confirmed->setup, result);
    room->phase = input_log_is_over(log) ? ROOM_OVER : ROOM_LOBBY;
    for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
        if (room->members[i].is_connected && server->peers[i].follows) {
            send_end(server, &server->peers[i], steps);
        }
        server->peers[i].follows = false;
    }
    seat_programs(server, NULL);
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

static bool has_stand_ins(const RoomServer *server) {
    return server->authority.log.confirmed->seat_count > 2;
}

// Closes their link. If that ends the match, replays are cut to `steps`. A match for two waits for
// a player whose link has only broken.
static void lose_member(RoomServer *server, Member *member, uint8_t reason, uint32_t steps) {
    Peer *peer = peer_of(server, member);
    connection_close(peer->connection, reason);
    bool is_owner = peer->connection->transport == server->owner;
    peer->connection = NULL;
    member->is_connected = false;
    member->absence = reason;
    room_notice(&server->room, "%s %s", member->name, roster_absence(reason));
    if (is_owner) {
        end_match(server, steps);
    } else if (server->room.phase == ROOM_PLAYING && member->seat != NO_SEAT) {
        if (has_stand_ins(server)) {
            authority_stand_in(&server->authority, member->seat);
        } else if (reason != CLOSED_NO_REASON) {
            end_match(server, steps);
        }
    }
    if (server->room.phase == ROOM_OVER && member->seat != NO_SEAT && reason == CLOSED_LEFT &&
        !has_stand_ins(server)) {
        server->room.phase = ROOM_LOBBY;
    }
}

static void connect_member(RoomServer *server, Member *member, Connection *connection) {
    Peer *peer = peer_of(server, member);
    if (peer->connection != NULL) {
        connection_close(peer->connection, CLOSED_REPLACED);
    }
    uint32_t now = server->clock->now;
    *peer = (Peer){connection, .received_at = now};
    connection->is_admitted = true;
    member->is_connected = true;

    if (server->room.phase == ROOM_PLAYING) {
        send_configuration(server, member);
    } else if (server->room.phase == ROOM_OVER && member->last_seat != NO_SEAT) {
        resend_match(server, member);
    }
}

void room_server_lose(RoomServer *server, const Connection *lost, uint8_t reason) {
    lose_member(server, member_on(server, lost), reason, UINT32_MAX);
}

uint8_t room_server_admit(RoomServer *server, Connection *connection, const Packet *hello) {
    Room *room = &server->room;
    Slice name = slice_trim(hello->text);
    if (name.length >= NAME_CAPACITY) {
        return CLOSED_BAD_NAME;
    }
    Member *member = room_find_token(room, hello->hello.token);
    if (member == NULL && hello->hello.wants_seat) {
        member = room_find_absent(room, name);
    }
    bool returns = member != NULL;
    member = returns ? member : room_admit(room, name);
    if (member == NULL) {
        return CLOSED_FULL;
    }
    member->wants_seat = hello->hello.wants_seat;
    room_notice(room, returns ? "%s is back" : "%s has come", member->name);
    connect_member(server, member, connection);
    if (member == room_leader(room)) {
        room_notice(room, ""); // there is nobody to tell
    }
    return CLOSED_NO_REASON;
}

// A program that is killed closes nothing, so its player may well be back before they are missed.
static void merge_with_namesake(RoomServer *server, Member *silent) {
    for (Member *member = server->room.members; member < server->room.members + MAX_MEMBERS;
         member++) {
        Connection *connection = peer_of(server, member)->connection;
        if (connection != NULL && member->seat == NO_SEAT && member->wants_seat &&
            connection->opened_at > peer_of(server, silent)->received_at &&
            member->given_name[0] != '\0' &&
            strings_equal(member->given_name, silent->given_name)) {
            *peer_of(server, member) = (Peer){0};
            *member = (Member){0};
            room_notice(&server->room, "%s is back", silent->name);
            connect_member(server, silent, connection);
            return;
        }
    }
}

// A hidden tab runs no frames, and answers only about once a second. Even in a match for two, the
// other player need not wait for someone who has paused on going away.
static bool is_away(const RoomServer *server, const Member *member) {
    const InputLog *log = &server->authority.log;
    return member->is_connected && member->is_responsive && log->pauser_is_away &&
           log->paused_by == member->seat;
}

// Notices silence, and has a computer stand in.
static void service_member(RoomServer *server, Member *member) {
    const Peer *peer = peer_of(server, member);
    uint32_t silence = server->clock->now - peer->received_at;
    bool plays = server->room.phase == ROOM_PLAYING && member->seat != NO_SEAT;
    bool is_missing = plays && (!member->is_connected || silence > SILENCE_SHOWN ||
                                server->authority.seats[member->seat].is_automatic);
    server->room.has_changed |= is_missing != member->is_missing;
    member->is_missing = is_missing;
    member->is_responsive = peer->has_answered && silence < SILENCE_UNSEATS;
    if (member->is_connected) {
        bool answers_idly = peer->received_at > peer->played_at + SILENCE_SHOWN;
        member->absence = answers_idly && member->is_responsive ? ABSENT_AWAY : CLOSED_SILENT;
    }
    if (!plays) {
        return;
    }
    uint32_t holding_up = server->authority.seats[member->seat].holding_up;
    if ((has_stand_ins(server) || is_away(server, member)) &&
        holding_up > HOLD_UP_BEFORE_STAND_IN) {
        authority_stand_in(&server->authority, member->seat);
    } else if (holding_up > HOLD_UP_FATAL) {
        room_notice(&server->room, "No word from %s for ten seconds", member->name);
        end_match(server, UINT32_MAX);
    }
    if (!member->is_connected || silence > SILENCE_SHOWN) {
        merge_with_namesake(server, member);
    }
}

// ## Packets
static void handle_request(RoomServer *server, Member *member, const Packet *packet) {
    Room *room = &server->room;
    uint8_t kind = packet->request.kind;
    bool is_between = room->phase == ROOM_LOBBY || room->phase == ROOM_OVER;
    if (kind >= REQUEST_START && member != room_leader(room)) {
        return;
    }
    if (kind == REQUEST_SEAT) {
        member->wants_seat = packet->request.value;
    } else if (kind == REQUEST_NAME && packet->text.length >= NAME_CAPACITY) {
        lose_member(server, member, CLOSED_BAD_NAME, UINT32_MAX);
    } else if (kind == REQUEST_NAME) {
        room_rename(room, member, slice_trim(packet->text));
    } else if ((kind == REQUEST_START && is_between) ||
               (kind == REQUEST_REMATCH && room->phase == ROOM_OVER && member->wants_seat)) {
        room_fill_seats(room);
        start_match(server);
    } else if (kind == REQUEST_LOBBY || (kind > REQUEST_LOBBY && is_between)) {
        end_match(server, UINT32_MAX);
        room->phase = ROOM_LOBBY;
        if (kind == REQUEST_GAME) {
            room_choose_game(room, packet->request.value);
        } else if (kind == REQUEST_PLAYERS) {
            room_expect(room, packet->request.value);
        }
        server->was_full = true; // so that no match starts while the leader is choosing
    }
    room->has_changed = true;
}

static void handle_inputs(RoomServer *server, Member *member, const Packet *packet) {
    Peer *peer = peer_of(server, member);
    if (!peer->follows || packet->match != server->match) {
        return;
    }
    peer->played_at = server->clock->now;
    uint8_t reason = authority_take(&server->authority, member->seat, &packet->inputs);
    if (reason != CLOSED_NO_REASON) {
        lose_member(server, member, reason, UINT32_MAX);
        return;
    }
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        if (packet->inputs.acknowledged[seat] >= peer->acknowledged[seat] + MAX_RUNS) {
            peer->sent_at = 0; // it is catching up
        }
        if (packet->inputs.acknowledged[seat] > peer->acknowledged[seat]) {
            peer->acknowledged[seat] = packet->inputs.acknowledged[seat];
        }
    }
}

static void handle_echo(RoomServer *server, Member *member, uint32_t sent_at) {
    Peer *peer = peer_of(server, member);
    uint32_t sample = server->clock->now - sent_at;
    if (sample < SILENCE_UNSEATS) {
        member->round_trip =
            (uint16_t)(peer->has_answered ? (3U * member->round_trip + sample) / 4 : sample);
        peer->has_answered = true;
    }
}

void room_server_receive(RoomServer *server, const Connection *from, const Packet *packet) {
    Member *member = member_on(server, from);
    peer_of(server, member)->received_at = server->clock->now;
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

// ## Timers
static void service_room(RoomServer *server) {
    Room *room = &server->room;
    uint32_t now = server->clock->now;
    for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
        if (room->members[i].arrival != 0) {
            service_member(server, &room->members[i]);
        }
    }
    server->occupied_at = room_leader(room) != NULL ? now : server->occupied_at;
    bool is_deserted = now - server->occupied_at > SILENCE_FATAL;
    if (room->phase == ROOM_PLAYING && (is_deserted || input_log_is_over(&server->authority.log))) {
        end_match(server, UINT32_MAX);
    }
    if (room->phase == ROOM_LOBBY || room->phase == ROOM_OVER) {
        room_fill_seats(room);
        room->phase = is_deserted ? ROOM_LOBBY : room->phase;
        bool is_full = room_is_full(room);
        if (is_full && !server->was_full && room->phase == ROOM_LOBBY) {
            start_match(server);
        }
        server->was_full = is_full;
    }
}

// A change of buttons goes to the players at once. The rest only confirms what they have predicted.
static void send_frames(RoomServer *server, const Member *member, Peer *peer) {
    uint32_t since = server->clock->now - peer->sent_at;
    bool is_due = member->seat == NO_SEAT ? since >= WATCHER_SEND_INTERVAL
                                          : since >= PLAYER_SEND_INTERVAL ||
                                                peer->sent_changes != server->authority.changes;
    if (peer->follows && is_due) {
        Packet packet;
        packet.kind = PACKET_FRAMES;
        packet.match = server->match;
        authority_write(&server->authority, peer->acknowledged, &packet.frames);
        packet.frames.now += member->round_trip * 500U / FRAME_MICROSECONDS;
        connection_send(peer->connection, &packet);
        peer->sent_at = server->clock->now;
        peer->sent_changes = server->authority.changes;
    }
}

static void send_news(RoomServer *server) {
    Room *room = &server->room;
    uint32_t now = server->clock->now;
    bool tells =
        now - server->told_at >= (room->has_changed ? ROSTER_MIN_INTERVAL : ROSTER_INTERVAL);
    for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
        Peer *peer = &server->peers[i];
        if (peer->connection == NULL) {
            continue;
        }
        if (tells) {
            Packet packet = {.kind = PACKET_ROSTER};
            room_write_roster(room, &room->members[i], &packet.roster);
            connection_send(peer->connection, &packet);
        }
        if (peer->pinged_at == 0 || now - peer->pinged_at >= PING_INTERVAL) {
            peer->pinged_at = now;
            connection_send(peer->connection, &(Packet){.kind = PACKET_PING, .time = now});
        }
        send_frames(server, &room->members[i], peer);
    }
    if (tells) {
        server->told_at = now;
        room->has_changed = false;
    }
}

void room_server_service(RoomServer *server, uint32_t elapsed) {
    if (server->room.phase == ROOM_PLAYING && !authority_run(&server->authority, elapsed)) {
        room_notice(&server->room, "The match was broken off: %s", OUT_OF_MEMORY);
        end_match(server, UINT32_MAX);
    }
    service_room(server);
    send_news(server);
}

// ## Opening and closing
bool room_server_open(RoomServer *server, const Setup *setup, const RoomSettings *settings,
                      const Clock *clock) {
    bytes_clear(server, sizeof *server);
    server->clock = clock;
    server->owner = settings->owner;
    server->recorder = settings->recorder;

    // So that no client takes a match for one of an earlier server's.
    server->match = (uint8_t)settings->hooks.secret(settings->hooks.context);
    return room_open(&server->room, setup, settings->players, &settings->hooks);
}

void room_server_close(RoomServer *server) {
    end_match(server, UINT32_MAX);
    for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
        if (server->peers[i].connection != NULL) {
            connection_close(server->peers[i].connection, CLOSED_LEFT);
        }
    }
    input_log_free(&server->authority.log);
    replay_file_free(&server->played);
    memory_free(server->configuration.at);
    room_free(&server->room);
}
