#include "net/authority.h"

#include "base/bytes.h"

// ## Starting
static void start_computer(Authority *authority, uint8_t seat, uint8_t skill) {
    Setup setup = authority->log.confirmed->setup;
    setup.players[seat] = skill;
    ai_start(&authority->ais[seat], &setup, seat);
    authority->seats[seat] = (AuthoritySeat){.is_automatic = true};
}

// A program's source is taken out of the match again, since its pads must go through the log.
void authority_start(Authority *authority) {
    Match *match = authority->log.confirmed;
    bytes_clear(authority, offsetof(Authority, ais));
    for (uint8_t seat = 0; seat < match->seat_count; seat++) {
        const Seat *place = &match->seats[seat];
        if (place->source != NULL) {
            authority->seats[seat] =
                (AuthoritySeat){.is_automatic = true, .program = place->source};
            match_seat(match, seat, NULL, place->context);
        } else if (IS_COMPUTER(match->setup.players[seat])) {
            start_computer(authority, seat, match->setup.players[seat]);
        } else {
            authority->clients |= (uint8_t)(1 << seat);
        }
    }
}

void authority_stand_in(Authority *authority, uint8_t seat, bool pauses) {
    if (!authority->seats[seat].is_automatic) {
        start_computer(authority, seat, PLAYER_NORMAL);
        authority->seats[seat].command = pauses ? COMMAND_AWAY : COMMAND_NONE;
    }
}

uint8_t authority_stand_ins(const Authority *authority) {
    uint8_t seats = authority->last_automatic;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        seats |= (uint8_t)((authority->automatic_steps[seat] > authority->log.steps / 2) << seat);
    }
    return seats & authority->clients;
}

static void append(Authority *authority, uint8_t seat, Buttons buttons) {
    InputLog *log = &authority->log;
    input_log_append(log, seat, buttons);
    authority->news += input_log_is_surprise(log, seat, log->known[seat] - 1);
}

// ## Computers and programs
//
// Each is asked once for each step. Returns false while a program is still thinking.
static bool decide(Authority *authority, uint8_t seat) {
    const Match *match = authority->log.confirmed;
    AuthoritySeat *player = &authority->seats[seat];
    if (player->next_step > authority->log.steps || player->pad == ANSWER_FORFEIT) {
        return true;
    }
    uint8_t pad = 0;
    if (player->program != NULL) {
        pad = player->program(match, seat);
    } else if (match->setup.mode->policy != NULL) {
        pad = match->setup.mode->policy(&match->state, &authority->ais[seat]);
    }
    if (pad != ANSWER_PENDING) {
        player->pad = pad;
        player->next_step = authority->log.steps + 1;
    }
    return pad != ANSWER_PENDING;
}

// The buttons that give this pad at the next step. A turn is pressed until it is in the queue.
static Buttons buttons_for(const Match *match, uint8_t seat, uint8_t pad) {
    const Mode *mode = match->setup.mode;
    if (pad == ANSWER_FORFEIT) {
        return (Buttons){.command =
                             match->seats[seat].source == NULL ? COMMAND_FORFEIT : COMMAND_NONE};
    }
    if (mode->control == CONTROL_HOLD) {
        return (Buttons){.held = pad};
    }
    uint8_t arrow = pad & PAD_ARROWS;
    bool turns = match->phase == MATCH_RUNNING && match->seats[seat].turn_count == 0 &&
                 arrow != mode->heading(&match->state, seat);
    return (Buttons){.held = pad ^ arrow, .pressed = turns ? arrow : 0};
}

static void play_automatic_seats(Authority *authority) {
    const InputLog *log = &authority->log;
    const Match *match = log->confirmed;
    uint32_t frame = log->confirmed_frames;
    for (uint8_t seat = 0; seat < match->seat_count && !input_log_is_over(log); seat++) {
        if (authority->seats[seat].is_automatic && log->known[seat] == frame &&
            (match->phase != MATCH_RUNNING || decide(authority, seat)) && frame < authority->now) {
            AuthoritySeat *player = &authority->seats[seat];
            append(authority, seat,
                   player->command != COMMAND_NONE ? (Buttons){.command = player->command}
                                                   : buttons_for(match, seat, player->pad));
            player->command = COMMAND_NONE;
        }
    }
}

static void confirm(Authority *authority) {
    uint8_t phase = authority->log.confirmed->phase;
    Events events = input_log_confirm(&authority->log);
    authority->news += (events & VERDICTS) || authority->log.confirmed->phase != phase;
    if (authority->log.confirmed->motion != MOTION_STEPPED) {
        return;
    }
    authority->last_automatic = 0;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        if (authority->seats[seat].is_automatic) {
            authority->automatic_steps[seat]++;
            authority->last_automatic |= (uint8_t)(1 << seat);
        }
    }
}

// ## The clock
bool authority_run(Authority *authority, uint32_t elapsed) {
    InputLog *log = &authority->log;
    uint32_t limit = input_log_complete(log) + MAX_PREDICTION;
    if (!input_log_reserve(log, limit)) {
        return false;
    }
    authority->microseconds += elapsed * 1000;
    authority->now += authority->microseconds / FRAME_MICROSECONDS;
    authority->microseconds %= FRAME_MICROSECONDS;
    authority->now = authority->now < limit ? authority->now : limit;

    for (play_automatic_seats(authority); input_log_can_confirm(log);) {
        confirm(authority);
        play_automatic_seats(authority);
    }
    for (uint8_t seat = 0; seat < log->confirmed->seat_count; seat++) {
        AuthoritySeat *player = &authority->seats[seat];
        if (!player->is_automatic && log->known[seat] + MAX_PREDICTION <= authority->now) {
            player->holding_up += elapsed;
        } else {
            player->holding_up -= elapsed < player->holding_up ? elapsed : player->holding_up;
        }
    }
    return true;
}

// ## Packets
static void take_stream(Authority *authority, uint8_t seat, const Stream *stream) {
    const uint32_t *known = &authority->log.known[seat];
    uint32_t run_end = stream->first;
    for (uint8_t i = 0; i < stream->run_count; i++) {
        run_end += stream->runs[i].frames;
        while (*known < run_end && *known < authority->now + MAX_PREDICTION) {
            append(authority, seat, stream->runs[i].buttons);
        }
    }
}

uint8_t authority_take(Authority *authority, uint8_t seat, const Inputs *inputs) {
    const InputLog *log = &authority->log;
    bool has_caught_up = stream_end(&inputs->stream) + MAX_PREDICTION >= authority->now;
    for (uint8_t i = 0; i < log->confirmed->seat_count; i++) {
        if (inputs->acknowledged[i] > log->known[i]) {
            return CLOSED_NONSENSE;
        }
        has_caught_up &= inputs->acknowledged[i] + MAX_PREDICTION >= log->confirmed_frames;
    }
    if (inputs->check.frames % FRAMES_A_CHECK != 0 ||
        (seat != NO_SEAT && inputs->stream.first > log->known[seat])) {
        return CLOSED_NONSENSE;
    }
    if (input_log_contradicts(log, inputs->check)) {
        return CLOSED_DESYNC;
    }
    if (seat != NO_SEAT && (has_caught_up || !authority->seats[seat].is_automatic)) {
        authority->seats[seat].is_automatic = false;
        take_stream(authority, seat, &inputs->stream);
    }
    return CLOSED_NO_REASON;
}

bool authority_write(const Authority *authority, const uint32_t *acknowledged, Frames *frames) {
    const InputLog *log = &authority->log;
    bool is_all = true;
    frames->now = authority->now;
    frames->seat_count = log->confirmed->seat_count;
    for (uint8_t seat = 0; seat < frames->seat_count; seat++) {
        Stream *stream = &frames->streams[seat];
        input_log_pack(log, seat, acknowledged[seat], log->known[seat], stream);
        is_all &= stream_end(stream) == log->known[seat];
    }
    return is_all;
}
