#include "net/room_match.h"

#include "base/memory.h"
#include "net/room_sending.h"
#include "net/turns.h"

#define OUT_OF_MEMORY "the host is out of memory"

// In milliseconds. A seat has been silent for MAX_PREDICTION before it begins to hold up play.
enum { HOLD_UP_BEFORE_STAND_IN = 1000, HOLD_UP_BEFORE_PAUSE = 3000 };

enum { FRAMES_A_MINUTE = 60 * 1000 * 1000 / FRAME_MICROSECONDS };

// ## Starting a match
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
            room_send_configuration(server, member);
        }
    }
}

static void set_called(Room *room, bool is_called) {
    room->has_changed |= room->is_called != is_called;
    room->is_called = is_called;
}

// Other players begin the countdown anew. If one has gone and nobody takes the seat, the match is
// called off, since nobody has asked for a computer.
void room_follow_lineup(RoomServer *server) {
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
        room_follow_lineup(server);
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
static void tally_quitter(Room *room, const Match *match, uint8_t seat) {
    if (room->hooks.report_quitter != NULL &&
        room->hooks.report_quitter(room->hooks.context, match, seat)) {
        room_seated(room, seat)->has_quit = true;
        turns_finish(room, match, 1 - seat, 0);
    }
}

static void end_match(RoomServer *server, uint32_t steps, uint8_t quitter) {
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
        turns_finish(room, log->confirmed, result_winner(result), stand_ins);
    } else if (quitter != NO_SEAT) {
        tally_quitter(room, log->confirmed, quitter);
    }
    room->phase = input_log_is_over(log) ? ROOM_OVER : ROOM_LOBBY;
    room->has_changed = true;
    for (uint8_t i = 0; i < MAX_MEMBERS; i++) {
        if (room->members[i].is_connected && server->peers[i].follows) {
            room_send_end(server, &server->peers[i], steps);
        }
        server->peers[i].follows = false;
    }
    seat_programs(server, NULL);
}

void room_end_match(RoomServer *server, uint32_t steps) {
    end_match(server, steps, NO_SEAT);
}

bool room_is_match_for_two(const RoomServer *server) {
    return server->authority.log.confirmed->seat_count == 2;
}

static uint8_t seat_of_quitter(const RoomServer *server, const Member *member) {
    const AuthoritySeat *seats = server->authority.seats;
    if (server->room.phase != ROOM_PLAYING || !room_is_match_for_two(server)) {
        return NO_SEAT;
    }
    if (server->room.has_waited_out && seats[0].is_automatic != seats[1].is_automatic) {
        return seats[1].is_automatic;
    }
    bool plays = member != NULL && member->seat != NO_SEAT;
    return plays && !seats[1 - member->seat].is_automatic ? member->seat : NO_SEAT;
}

void room_break_off_match(RoomServer *server, const Member *member, uint32_t steps) {
    end_match(server, steps, seat_of_quitter(server, member));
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
        bool pauses = room_is_match_for_two(server) || playing == 1;
        if (!member->is_connected || room_peer(server, member)->attention != ATTENTION_HERE ||
            authority->seats[member->seat].holding_up >
                (pauses ? HOLD_UP_BEFORE_PAUSE : HOLD_UP_BEFORE_STAND_IN)) {
            authority_stand_in(authority, member->seat, pauses);
            playing--;
        }
    }
    bool waits = authority->log.confirmed->phase == MATCH_PAUSED && missing > 0 &&
                 (room_is_match_for_two(server) || playing == 0);
    server->waited = waits ? server->waited + elapsed : 0;
    room->has_changed |= room->has_waited_out != (server->waited >= QUITTING_TIME);
    room->has_waited_out = server->waited >= QUITTING_TIME;
    bool is_given_up = server->waited > (is_bots_own(room) ? QUITTING_TIME : PAUSE_HOLD);
    if (is_given_up) {
        room_notice(room, "The match was given up after %s of waiting",
                    is_bots_own(room) ? "half a minute" : "five minutes");
        room_break_off_match(server, NULL, UINT32_MAX);
    }
    uint32_t max_minutes = server->settings.max_minutes;
    bool is_too_long = max_minutes > 0 && authority->now / FRAMES_A_MINUTE >= max_minutes;
    if (is_too_long) {
        room_notice(room, "The match was stopped at the limit of %u minutes", max_minutes);
    }
    if (is_too_long || input_log_is_over(&authority->log)) {
        room_end_match(server, UINT32_MAX);
    }
}

// ## As time passes
void room_run_match(RoomServer *server, uint32_t elapsed) {
    Room *room = &server->room;
    if (room->phase == ROOM_PLAYING && !authority_run(&server->authority, elapsed)) {
        room_notice(room, "The match was broken off: %s", OUT_OF_MEMORY);
        room_end_match(server, UINT32_MAX);
    }
}

void room_service_phase(RoomServer *server, uint32_t elapsed) {
    const Room *room = &server->room;
    if (room->phase == ROOM_PLAYING) {
        service_match(server, elapsed);
    }
    if (room->phase != ROOM_PLAYING) {
        service_lobby(server, elapsed);
    }
}
