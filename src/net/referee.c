#include "net/referee.h"

#include "base/bytes.h"
#include "net/clock.h"
#include "net/rollback.h"

// ## Starting
static void start_computer(Referee *referee, uint8_t seat, uint8_t skill) {
    Setup setup = referee->timeline.confirmed.setup;
    setup.players[seat] = skill;
    ai_start(&referee->ais[seat], &setup, seat);
    referee->seats[seat] = (RefereeSeat){.is_automatic = true};
}

// A program's source is taken out of the match again, since its pads must go through the log.
void referee_start(Referee *referee, const Setup *setup, Recorder recorder,
                   void (*seat_programs)(Match *match)) {
    Match *match = &referee->timeline.confirmed;
    bytes_clear(referee, offsetof(Referee, ais));
    timeline_start(&referee->timeline, setup, recorder, false);
    if (seat_programs != NULL) {
        seat_programs(match);
    }
    for (uint8_t seat = 0; seat < match->seat_count; seat++) {
        const Seat *place = &match->seats[seat];
        if (place->source != NULL) {
            referee->seats[seat] = (RefereeSeat){.is_automatic = true, .program = place->source};
            match_seat(match, seat, NULL, place->context);
        } else if (IS_COMPUTER(setup->players[seat])) {
            start_computer(referee, seat, setup->players[seat]);
        }
    }
}

void referee_stand_in(Referee *referee, uint8_t seat) {
    if (!referee->seats[seat].is_automatic) {
        start_computer(referee, seat, PLAYER_NORMAL);
    }
}

static void append(Referee *referee, uint8_t seat, Buttons buttons) {
    Timeline *timeline = &referee->timeline;
    uint32_t known = timeline->known[seat];
    referee->changes +=
        known > 0 && !buttons_equal(buttons, timeline_buttons(timeline, seat, known - 1));
    timeline_append(timeline, seat, buttons);
}

// ## Computers and programs
//
// Each is asked once for each step. Returns false while a program is still thinking.
static bool decide(Referee *referee, uint8_t seat) {
    const Match *match = &referee->timeline.confirmed;
    RefereeSeat *player = &referee->seats[seat];
    if (player->next_step > referee->timeline.steps || player->pad == PAD_FORFEIT) {
        return true;
    }
    uint8_t pad = 0;
    if (player->program != NULL) {
        pad = player->program(match, seat);
    } else if (match->setup.mode->policy != NULL) {
        pad = match->setup.mode->policy(&match->state, &referee->ais[seat]);
    }
    if (pad != PAD_PENDING) {
        player->pad = pad;
        player->next_step = referee->timeline.steps + 1;
    }
    return pad != PAD_PENDING;
}

// The buttons that give this pad at the next step. A turn is pressed until it is in the queue.
static Buttons buttons_for(const Match *match, uint8_t seat, uint8_t pad) {
    const Mode *mode = match->setup.mode;
    if (pad == PAD_FORFEIT) {
        return (Buttons){MEANS_COMPUTER, match->seats[seat].source == NULL ? PAD_FORFEIT : 0};
    }
    if (mode->control == CONTROL_HOLD) {
        return (Buttons){MEANS_COMPUTER | pad, 0};
    }
    uint8_t arrow = pad & PAD_ARROWS;
    bool turns = match->phase == MATCH_RUNNING && match->seats[seat].turn_count == 0 &&
                 arrow != mode->heading(&match->state, seat);
    return (Buttons){MEANS_COMPUTER | (pad ^ arrow), turns ? arrow : 0};
}

static void play_automatic_seats(Referee *referee) {
    const Timeline *timeline = &referee->timeline;
    const Match *match = &timeline->confirmed;
    uint32_t frame = timeline->confirmed_frames;
    for (uint8_t seat = 0; seat < match->seat_count && !timeline_is_over(timeline); seat++) {
        if (referee->seats[seat].is_automatic && timeline->known[seat] == frame &&
            (match->phase != MATCH_RUNNING || decide(referee, seat)) && frame < referee->now) {
            append(referee, seat, buttons_for(match, seat, referee->seats[seat].pad));
        }
    }
}

// ## The clock
void referee_run(Referee *referee, uint32_t elapsed) {
    Timeline *timeline = &referee->timeline;
    uint32_t limit = timeline_complete(timeline) + MAX_PREDICTION;
    referee->microseconds += elapsed * 1000;
    referee->now += referee->microseconds / FRAME_MICROSECONDS;
    referee->microseconds %= FRAME_MICROSECONDS;
    referee->now = referee->now < limit ? referee->now : limit;

    for (play_automatic_seats(referee); timeline_can_confirm(timeline);) {
        timeline_confirm(timeline);
        play_automatic_seats(referee);
    }
    for (uint8_t seat = 0; seat < timeline->confirmed.seat_count; seat++) {
        RefereeSeat *player = &referee->seats[seat];
        if (!player->is_automatic && timeline->known[seat] + MAX_PREDICTION <= referee->now) {
            player->holding_up += elapsed;
        } else {
            player->holding_up -= elapsed < player->holding_up ? elapsed : player->holding_up;
        }
    }
}

// ## Packets
static void take_stream(Referee *referee, uint8_t seat, const Stream *stream) {
    const uint32_t *known = &referee->timeline.known[seat];
    uint32_t run_end = stream->first;
    for (uint8_t i = 0; i < stream->run_count; i++) {
        run_end += stream->runs[i].frames;
        while (*known < run_end && *known < referee->now + MAX_PREDICTION) {
            append(referee, seat, stream->runs[i].buttons);
        }
    }
}

uint8_t referee_take(Referee *referee, uint8_t seat, const Inputs *inputs) {
    const Timeline *timeline = &referee->timeline;
    bool has_caught_up = stream_end(&inputs->stream) + MAX_PREDICTION >= referee->now;
    for (uint8_t i = 0; i < timeline->confirmed.seat_count; i++) {
        if (inputs->acknowledged[i] > timeline->known[i]) {
            return CLOSED_NONSENSE;
        }
        has_caught_up &= inputs->acknowledged[i] + MAX_PREDICTION >= timeline->confirmed_frames;
    }
    if (inputs->check.frames % FRAMES_A_CHECK != 0 ||
        (seat != NO_SEAT && inputs->stream.first > timeline->known[seat])) {
        return CLOSED_NONSENSE;
    }
    if (timeline_contradicts(timeline, inputs->check)) {
        return CLOSED_DESYNC;
    }
    if (seat != NO_SEAT && (has_caught_up || !referee->seats[seat].is_automatic)) {
        referee->seats[seat].is_automatic = false;
        take_stream(referee, seat, &inputs->stream);
    }
    return CLOSED_NO_REASON;
}

bool referee_write(const Referee *referee, const uint32_t *acknowledged, Frames *frames) {
    const Timeline *timeline = &referee->timeline;
    bool is_all = true;
    frames->now = referee->now;
    frames->seat_count = timeline->confirmed.seat_count;
    for (uint8_t seat = 0; seat < frames->seat_count; seat++) {
        Stream *stream = &frames->streams[seat];
        timeline_pack(timeline, seat, acknowledged[seat], timeline->known[seat], stream);
        is_all &= stream_end(stream) == timeline->known[seat];
    }
    return is_all;
}
