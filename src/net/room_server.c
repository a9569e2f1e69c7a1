#include "net/room_server.h"

#include "base/bytes.h"
#include "base/memory.h"
#include "net/roster.h"
#include "net/turns.h"

#define OUT_OF_MEMORY "the host is out of memory"

// All in milliseconds.
enum {
    STEADY_SEND_INTERVAL = 30,
    QUIET_SEND_INTERVAL = 250,
    WATCHER_SEND_INTERVAL = 60,
    QUICK_PING_INTERVAL = 250,
    PING_INTERVAL = 1000,
    ROSTER_MIN_INTERVAL = 50,
    ROSTER_INTERVAL = 5000, // in play, for the round trips

    // A seat has been silent for MAX_PREDICTION before it begins to hold up play.
    HOLD_UP_BEFORE_STAND_IN = 1000,
    HOLD_UP_BEFORE_PAUSE = 3000,
};

enum { FRAMES_A_MINUTE = 60 * 1000 * 1000 / FRAME_MICROSECONDS };

// Someone who is still catching up when the match ends gets at most this many more packets.
enum { MAX_LAST_PACKETS = 32 };

static Peer *peer_of(RoomServer *server, const Member *member) {
    return &server->peers[member - server->room.members];
}

bool room_server_is_idle(const RoomServer *server) {
    return server->room.phase != ROOM_PLAYING && server->room.countdown == 0;
}

// ## Starting a match
static void send_configuration(RoomServer *server, const Member *member) {
    Peer *peer = peer_of(server, member);
    bytes_clear(peer->acknowledged, sizeof peer->acknowledged);
    peer->serial = 0;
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

// Only the host's own programs run here. A member that is a bot runs where it came from.
static void seat_own_programs(RoomServer *server) {
    Match *match = server->authority.log.confirmed;
    Setup setup = match->setup;
    for (uint8_t seat = 0; seat < match->seat_count; seat++) {
        if (room_seated(&server->room, seat) != NULL) {
            match->setup.players[seat] = PLAYER_HUMAN;
        }
    }
    seat_programs(server, match);
    match->setup = setup;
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
    return input_log_start(&server->authority.log, &server->played.replay.setup,
                           server->settings.recorder)
               ? NULL
               : OUT_OF_MEMORY;
}

static void start_match(RoomServer *server) {
    Room *room = &server->room;
    ParseError error;
    const char *why = configure(server, &error);
    room->is_called = false;
    room->countdown = 0;
    if (why != NULL) {
        room->phase = ROOM_LOBBY;
        room_notice(room, "The match cannot start: %s", why);
        return;
    }
    seat_own_programs(server);
    authority_start(&server->authority);
    server->match++;
    room->setup.seed++;
    room->phase = ROOM_PLAYING;
    room_notice(room, "");
    turns_begin(room);
    FOR_EACH_MEMBER_OF(room) {
        if (member->is_connected) {
            send_configuration(server, member);
        }
    }
}

static void set_called(Room *room, bool is_called) {
    room->has_changed |= room->is_called != is_called;
    room->is_called = is_called;
}

// Other players begin the countdown anew. If one has gone and nobody takes the seat, the match is
// called off, since nobody has asked for a computer.
static void follow_lineup(RoomServer *server) {
    int32_t gained = 0;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        const Member *member = room_seated(&server->room, seat);
        uint32_t arrival = member != NULL ? member->arrival : 0;
        if (arrival != server->lineup[seat]) {
            gained += (arrival != 0) - (server->lineup[seat] != 0);
            server->lineup[seat] = arrival;
            server->counted = 0;
        }
    }
    if (gained < 0) {
        set_called(&server->room, false);
    }
}

static bool are_players_ready(Room *room) {
    FOR_EACH_MEMBER_OF(room) {
        if (member->seat != NO_SEAT && member->absence != PRESENT) {
            return false;
        }
    }
    return true;
}

static void service_lobby(RoomServer *server, uint32_t elapsed) {
    Room *room = &server->room;
    if (room->has_changed) {
        turns_fill_seats(room);
        follow_lineup(server);
        bool have_all_come = turns_have_all_come(room);
        room->is_called |= have_all_come && !server->had_all_come && room->phase == ROOM_LOBBY;
        server->had_all_come = have_all_come;
    }
    bool counts = room->is_called && are_players_ready(room);
    server->counted = counts && room->countdown > 0 ? server->counted + elapsed : 0;
    if (server->counted >= COUNTDOWN_TIME) {
        start_match(server);
        return;
    }
    uint8_t countdown = counts ? (uint8_t)((COUNTDOWN_TIME - server->counted + 999) / 1000) : 0;
    room->has_changed |= countdown != room->countdown;
    room->countdown = countdown;
}

// ## Ending a match
//
// The last frames go reliably, so that every replay is whole before anything else happens.
static void send_end(RoomServer *server, Peer *peer, uint32_t steps) {
    Packet packet = {.kind = PACKET_FRAMES, .match = server->match};
    bool is_all = false;
    for (uint8_t i = 0; i < MAX_LAST_PACKETS && !is_all; i++) {
        is_all = authority_write(&server->authority, peer->acknowledged, &packet.frames);
        packet.frames.serial = peer->serial++;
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
    if (result != RESULT_UNFINISHED) {
        uint8_t stand_ins = authority_stand_ins(&server->authority);
        room_notice(room, ""); // who came meanwhile is no news beside a result
        if (room->hooks.report != NULL) {
            room->hooks.report(room->hooks.context, log->confirmed, stand_ins);
        }
        turns_finish(room, log->confirmed, stand_ins);
    }
    room->phase = input_log_is_over(log) ? ROOM_OVER : ROOM_LOBBY;
    room->has_changed = true;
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

static bool plays(const RoomServer *server, const Member *member) {
    return server->room.phase == ROOM_PLAYING && member->seat != NO_SEAT;
}

static bool is_match_for_two(const RoomServer *server) {
    return server->authority.log.confirmed->seat_count == 2;
}

static void disconnect(RoomServer *server, Member *member, uint8_t reason) {
    Peer *peer = peer_of(server, member);
    if (peer->connection != NULL) {
        server->settings.release(peer->connection, reason);
    }
    peer->connection = NULL;
    peer->follows = false;
    member->is_connected = false;
}

// For a match that is about to be broken off, by this member or with NULL by the clock. Someone who
// has been waited for has broken it off, whoever then says so.
static void report_quitter(RoomServer *server, const Member *member) {
    const RoomHooks *hooks = &server->room.hooks;
    const Match *match = server->authority.log.confirmed;
    if (hooks->report_quitter == NULL || server->room.phase != ROOM_PLAYING ||
        !is_match_for_two(server) || match->state.standing.result != RESULT_UNFINISHED) {
        return;
    }
    const AuthoritySeat *seats = server->authority.seats;
    if (server->waited >= QUITTING_TIME && seats[0].is_automatic != seats[1].is_automatic) {
        hooks->report_quitter(hooks->context, match, seats[1].is_automatic);
    } else if (member != NULL && member->seat != NO_SEAT && !seats[1 - member->seat].is_automatic) {
        hooks->report_quitter(hooks->context, match, member->seat);
    }
}

// If that ends the match, replays are cut to `steps`.
static void lose_member(RoomServer *server, Member *member, uint8_t reason, uint32_t steps) {
    bool is_owner = peer_of(server, member)->connection->transport == server->settings.owner;
    disconnect(server, member, reason);
    member->absence = reason;
    room_notice(&server->room, "%s %s", member->name, roster_absence(reason));
    if (is_owner ||
        (plays(server, member) && is_match_for_two(server) && member_has_left(member))) {
        report_quitter(server, member);
        end_match(server, steps);
    }
}

void room_server_lose(RoomServer *server, const Connection *lost, uint8_t reason) {
    lose_member(server, member_on(server, lost), reason, UINT32_MAX);
}

static void connect_member(RoomServer *server, Member *member, Connection *connection,
                           uint8_t attention) {
    *peer_of(server, member) = (Peer){connection, server->clock->now, .attention = attention};
    member->is_connected = true;
    member->absence = attention == ATTENTION_HIDDEN ? ABSENT_HIDDEN : PRESENT;
    if (server->settings.link != NULL) {
        connection_send(connection, &(Packet){.kind = PACKET_LINK, .link = *server->settings.link});
    }
    if (server->room.phase == ROOM_PLAYING) {
        send_configuration(server, member);
    } else if (server->room.phase == ROOM_OVER && member->last_seat != NO_SEAT) {
        resend_match(server, member);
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
        Peer later = *peer_of(server, member);
        if (member->arrival > silent->arrival && later.connection != NULL &&
            (int32_t)(later.connection->opened_at - peer_of(server, silent)->received_at) > 0 &&
            same_device(&member->identity, &silent->identity) && member->role == silent->role &&
            !plays(server, member) && member->record.played == 0 &&
            member->wants_seat == silent->wants_seat) {
            silent->identity = member->identity;
            *peer_of(server, member) = (Peer){0};
            room_forget(&server->room, member);
            room_notice(&server->room, "%s is back", silent->name);
            disconnect(server, silent, CLOSED_REPLACED);
            connect_member(server, silent, later.connection, later.attention);
            return;
        }
    }
}

static uint8_t absence_of(RoomServer *server, const Member *member) {
    const Peer *peer = peer_of(server, member);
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

// ## Players who are missing
//
// Bots that the server has brought together have other rivals to play, and nobody to end the match.
static bool is_bots_own(Room *room) {
    const Member *first = room->is_quick ? room_seated(room, 0) : NULL;
    return first != NULL && first->role == ROLE_BOT;
}

// A computer takes the seat. Three or four play on while any person is left. Otherwise the match
// pauses, and the computer plays only if somebody resumes it.
static void service_match(RoomServer *server, uint32_t elapsed) {
    Room *room = &server->room;
    Authority *authority = &server->authority;
    uint8_t playing = 0;
    uint8_t missing = 0;
    FOR_EACH_MEMBER_OF(room) {
        if (member->seat != NO_SEAT) {
            (*(authority->seats[member->seat].is_automatic ? &missing : &playing))++;
        }
    }
    FOR_EACH_MEMBER_OF(room) {
        if (member->seat == NO_SEAT || authority->seats[member->seat].is_automatic) {
            continue;
        }
        bool pauses = is_match_for_two(server) || playing == 1;
        if (!member->is_connected || peer_of(server, member)->attention != ATTENTION_HERE ||
            authority->seats[member->seat].holding_up >
                (pauses ? HOLD_UP_BEFORE_PAUSE : HOLD_UP_BEFORE_STAND_IN)) {
            authority_stand_in(authority, member->seat, pauses);
            playing--;
        }
    }
    bool waits = authority->log.confirmed->phase == MATCH_PAUSED && missing > 0 &&
                 (is_match_for_two(server) || playing == 0);
    server->waited = waits ? server->waited + elapsed : 0;
    bool is_given_up = server->waited > (is_bots_own(room) ? QUITTING_TIME : PAUSE_HOLD);
    if (is_given_up) {
        room_notice(room, "The match was given up after %s of waiting",
                    is_bots_own(room) ? "half a minute" : "five minutes");
        report_quitter(server, NULL);
    }
    uint32_t max_minutes = server->settings.max_minutes;
    bool is_too_long = max_minutes > 0 && authority->now / FRAMES_A_MINUTE >= max_minutes;
    if (is_too_long) {
        room_notice(room, "The match was stopped at the limit of %u minutes", max_minutes);
    }
    if (is_given_up || is_too_long || input_log_is_over(&authority->log)) {
        end_match(server, UINT32_MAX);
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
    follow_lineup(server);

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
            room_notice(room, "%s would like another match", asker->name);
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
        peer_of(server, member)->attention = (uint8_t)request->value;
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
            report_quitter(server, member);
        }
        end_match(server, UINT32_MAX);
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
    Peer *peer = peer_of(server, member);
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
    for (uint8_t i = 0; i < MAX_SEATS; i++) {
        if (packet->inputs.acknowledged[i] >= peer->acknowledged[i] + MAX_RUNS) {
            peer->sent_at = server->clock->now - QUIET_SEND_INTERVAL; // it is catching up
        }
        if (packet->inputs.acknowledged[i] > peer->acknowledged[i]) {
            peer->acknowledged[i] = packet->inputs.acknowledged[i];
        }
    }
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

// ## What is sent
//
// News goes to the players at once. The rest only confirms what they have predicted, and can wait.
static void send_frames(RoomServer *server, const Member *member, Peer *peer) {
    uint32_t since = server->clock->now - peer->sent_at;
    bool is_due = member->seat == NO_SEAT ? since >= WATCHER_SEND_INTERVAL
                                          : since >= (peer->wants_steady ? STEADY_SEND_INTERVAL
                                                                         : QUIET_SEND_INTERVAL) ||
                                                peer->sent_news != server->authority.news;
    if (peer->follows && is_due && peer->attention != ATTENTION_HIDDEN) {
        Packet packet;
        packet.kind = PACKET_FRAMES;
        packet.match = server->match;
        authority_write(&server->authority, peer->acknowledged, &packet.frames);
        packet.frames.now += member->round_trip * 500U / FRAME_MICROSECONDS;
        packet.frames.serial = peer->serial++;
        connection_send(peer->connection, &packet);
        peer->sent_at = server->clock->now;
        peer->sent_news = server->authority.news;
    }
}

static void send_roster(RoomServer *server) {
    Packet packet = {.kind = PACKET_ROSTER};
    roster_write(&server->room, &packet.roster);
    FOR_EACH_MEMBER_OF(&server->room) {
        if (member->is_connected) {
            packet.roster.you = member->arrival;
            connection_send(peer_of(server, member)->connection, &packet);
        }
    }
    server->told_at = server->clock->now;
    server->room.has_changed = false;
}

// A countdown is the time to learn a round trip. In play, a ping is the only sign of life between
// the server and someone who is not looking.
static uint32_t ping_interval(const RoomServer *server, const Peer *peer) {
    bool is_quick = server->room.phase == ROOM_PLAYING ? peer->attention != ATTENTION_HERE
                                                       : server->room.countdown > 0;
    return is_quick ? QUICK_PING_INTERVAL : PING_INTERVAL;
}

static void send_news(RoomServer *server) {
    Room *room = &server->room;
    uint32_t now = server->clock->now;
    if (room->has_changed
            ? now - server->told_at >= ROSTER_MIN_INTERVAL
            : room->phase == ROOM_PLAYING && now - server->told_at >= ROSTER_INTERVAL) {
        send_roster(server);
    }
    FOR_EACH_MEMBER_OF(room) {
        Peer *peer = peer_of(server, member);
        if (member->is_connected &&
            (peer->pinged_at == 0 || now - peer->pinged_at >= ping_interval(server, peer))) {
            peer->pinged_at = now;
            connection_send(peer->connection, &(Packet){.kind = PACKET_PING, .time = now});
        }
        send_frames(server, member, peer);
    }
}

void room_server_service(RoomServer *server, uint32_t elapsed) {
    Room *room = &server->room;
    if (room->phase == ROOM_PLAYING && !authority_run(&server->authority, elapsed)) {
        room_notice(room, "The match was broken off: %s", OUT_OF_MEMORY);
        end_match(server, UINT32_MAX);
    }
    FOR_EACH_MEMBER_OF(room) {
        service_member(server, member, elapsed);
    }
    if (room->phase == ROOM_PLAYING) {
        service_match(server, elapsed);
    }
    if (room->phase != ROOM_PLAYING) {
        service_lobby(server, elapsed);
    }
    send_news(server);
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
    end_match(server, UINT32_MAX);
    for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
        disconnect(server, &server->room.members[i], CLOSED_LEFT);
    }
    input_log_free(&server->authority.log);
    replay_file_free(&server->played);
    memory_free(server->configuration.at);
    room_free(&server->room);
}
