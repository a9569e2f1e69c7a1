#include "match/playback.h"

enum { QUARTERS_A_FRAME = 4 };

// In play, the way back passes over a round that ended this recently, or nobody could get past it.
enum { RECENT_FRAMES = 120 };

static uint8_t read_pad(const Match *match, uint8_t seat) {
    const Playback *playback = match->seats[seat].context;
    return playback->replay->history[playback->step].pads[seat];
}

static bool has_step(const Playback *playback) {
    return playback->step < playback->replay->steps &&
           playback->match->state.standing.result == RESULT_UNFINISHED;
}

static void end_as_recorded(Playback *playback) {
    const Replay *replay = playback->replay;
    if (playback->step == replay->steps && replay->forfeit_result != RESULT_UNFINISHED) {
        playback->match->state.standing.result = replay->forfeit_result;
    }
}

static void tell_listener(const Playback *playback, Events events) {
    if (playback->listener != NULL) {
        playback->listener(events);
    }
}

static Events advance(Playback *playback) {
    Match *match = playback->match;
    playback->frames += match->state.standing.frames;
    match_ask(match);
    Events events = match_step(match);
    playback->step++;
    playback->round += playback->is_round_over;
    playback->is_round_over = (events & EVENT_POINT) != 0;
    end_as_recorded(playback);
    tell_listener(playback, events);
    match->motion = match->motion == MOTION_NONE ? MOTION_STEPPED : MOTION_JUMPED;
    return events;
}

// A step cannot be undone, so the way back leads through the start. An hour takes milliseconds.
static void rewind_to_start(Playback *playback) {
    Match *match = playback->match;
    uint8_t phase = match->phase == MATCH_PAUSED ? MATCH_PAUSED : MATCH_RUNNING;
    match_restart(match, match->setup.seed);
    match_enter(match, phase);
    playback->step = 0;
    playback->frames = 0;
    playback->round = 1;
    playback->is_round_over = false;
    end_as_recorded(playback);
    tell_listener(playback, EVENT_READY);
}

void playback_start(Playback *playback, const Replay *replay, Match *match) {
    *playback =
        (Playback){.replay = replay, .match = match, .speed = PLAYBACK_NORMAL_SPEED, .round = 1};
    for (uint8_t seat = 0; seat < match->seat_count; seat++) {
        match_seat(match, seat, read_pad, playback);
    }
    match_enter(match, MATCH_RUNNING);
    end_as_recorded(playback);
}

Events playback_frame(Playback *playback) {
    Match *match = playback->match;
    const Standing *standing = &match->state.standing;
    Events events = 0;
    match->motion = MOTION_NONE;
    playback->quarters += 1U << playback->speed;
    while (has_step(playback) && playback->quarters >= standing->frames * 1U * QUARTERS_A_FRAME) {
        playback->quarters -= standing->frames * 1U * QUARTERS_A_FRAME;
        events |= advance(playback);
    }
    playback->quarters = has_step(playback) ? playback->quarters : 0;
    match->wait = (uint8_t)(standing->frames - playback->quarters / QUARTERS_A_FRAME);
    return events;
}

static void land(Playback *playback) {
    playback->quarters = 0;
    playback->match->motion = MOTION_JUMPED;
}

void playback_seek(Playback *playback, uint32_t step) {
    if (step < playback->step) {
        rewind_to_start(playback);
    }
    while (has_step(playback) && playback->step < step) {
        advance(playback);
    }
    land(playback);
}

void playback_skip(Playback *playback, int32_t frames) {
    int64_t target = (int64_t)playback->frames + frames;
    if (frames < 0) {
        rewind_to_start(playback);
    }
    while (has_step(playback) && playback->frames < target) {
        advance(playback);
    }
    land(playback);
}

static void finish_round(Playback *playback) {
    while (has_step(playback) && !(advance(playback) & EVENT_POINT)) {
    }
}

void playback_skip_round(Playback *playback, bool is_back) {
    if (!is_back) {
        finish_round(playback);
        land(playback);
        return;
    }
    uint32_t now = playback->frames;
    uint32_t margin = playback->match->phase == MATCH_PAUSED ? 0 : RECENT_FRAMES;
    uint32_t target = 0;
    for (rewind_to_start(playback); has_step(playback) && playback->frames + margin < now;) {
        target = playback->step;
        finish_round(playback);
    }
    playback_seek(playback, target);
}

// A computer that holds a paddle has reflexes to remember, so it thinks along and comes back
// exactly as it was. One that searches a field would take too long, and plans afresh from the last
// state.
void playback_restore(const Replay *replay, Match *match) {
    bool thinks_along = match->setup.mode->control == CONTROL_HOLD;
    const Standing *standing = &match->state.standing;
    for (uint32_t step = 0; step < replay->steps && standing->result == RESULT_UNFINISHED; step++) {
        if (thinks_along) {
            match_ask(match);
        }
        for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
            match->pads[seat] = replay->history[step].pads[seat];
        }
        match_step(match);
    }
}
