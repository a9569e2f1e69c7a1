#include "net/timeline.h"

#include "base/bytes.h"

bool buttons_equal(Buttons first, Buttons second) {
    return first.held == second.held && first.pressed == second.pressed;
}

uint8_t meaning_of_start(const Match *match) {
    if (match->phase == MATCH_OVER) {
        return MEANS_REMATCH;
    }
    return match->phase == MATCH_PAUSED ? MEANS_RESUME : MEANS_PAUSE;
}

uint32_t stream_end(const Stream *stream) {
    uint32_t end = stream->first;
    for (uint8_t i = 0; i < stream->run_count; i++) {
        end += stream->runs[i].frames;
    }
    return end;
}

// ## Starting and stopping
//
// The log is not cleared: memory that is never written costs nothing.
void timeline_start(Timeline *timeline, const Setup *setup, Recorder recorder, bool has_rematches) {
    bytes_clear(timeline, offsetof(Timeline, log));
    timeline->has_rematches = has_rematches;
    timeline->recorder = recorder;
    match_start(&timeline->confirmed, setup);
    if (recorder.recording != NULL) {
        match_record(&timeline->confirmed, recorder.recording);
    }
}

void timeline_stop(Timeline *timeline, uint32_t steps) {
    Replay *recording = timeline->recorder.recording;
    if (recording != NULL && !timeline->is_saved) {
        recording->steps = steps < recording->steps ? steps : recording->steps;
        if (timeline->recorder.save != NULL) {
            timeline->recorder.save();
        }
    }
    timeline->is_saved = true;
}

// ## The log
Buttons timeline_buttons(const Timeline *timeline, uint8_t seat, uint32_t frame) {
    return timeline->log[frame % LOG_FRAMES][seat];
}

void timeline_append(Timeline *timeline, uint8_t seat, Buttons buttons) {
    timeline->log[timeline->known[seat]++ % LOG_FRAMES][seat] = buttons;
}

void timeline_pack(const Timeline *timeline, uint8_t seat, uint32_t first, uint32_t end,
                   Stream *stream) {
    stream->first = first;
    stream->run_count = 0;
    for (uint32_t frame = first; frame < end && stream->run_count < MAX_RUNS;) {
        Buttons buttons = timeline_buttons(timeline, seat, frame);
        uint8_t frames = 0;
        do {
            frames++;
        } while (++frame < end && frames < UINT8_MAX &&
                 buttons_equal(buttons, timeline_buttons(timeline, seat, frame)));
        stream->runs[stream->run_count].buttons = buttons;
        stream->runs[stream->run_count++].frames = frames;
    }
}

uint8_t timeline_slowest_seat(const Timeline *timeline) {
    uint8_t slowest = 0;
    for (uint8_t seat = 1; seat < timeline->confirmed.seat_count; seat++) {
        slowest = timeline->known[seat] < timeline->known[slowest] ? seat : slowest;
    }
    return slowest;
}

uint32_t timeline_complete(const Timeline *timeline) {
    return timeline->known[timeline_slowest_seat(timeline)];
}

// ## Running frames
static uint8_t forfeit(const Match *match, uint8_t seat) {
    (void)match;
    (void)seat;
    return PAD_FORFEIT;
}

static bool presses_start(const Timeline *timeline, const Match *match, Buttons buttons) {
    uint8_t meaning = buttons.held & MEANING;
    return (buttons.pressed & PAD_START) && meaning == meaning_of_start(match) &&
           (meaning != MEANS_REMATCH || timeline->has_rematches);
}

Events timeline_run(const Timeline *timeline, Match *match, const Buttons *buttons) {
    Input input = {0};
    for (uint8_t seat = 0; seat < match->seat_count; seat++) {
        input.held[seat] = buttons[seat].held & PAD_GAME_BUTTONS;
        input.pressed[seat] = buttons[seat].pressed & PAD_GAME_BUTTONS;
        if (presses_start(timeline, match, buttons[seat])) {
            input.pressed[seat] |= PAD_START;
        }
        if ((buttons[seat].held & MEANING) == MEANS_COMPUTER &&
            buttons[seat].pressed == PAD_FORFEIT && match->seats[seat].source != forfeit) {
            match_seat(match, seat, forfeit, match->seats[seat].context);
        }
    }
    return match_frame(match, &input);
}

bool timeline_is_over(const Timeline *timeline) {
    return timeline->confirmed.phase == MATCH_OVER && !timeline->has_rematches;
}

bool timeline_can_confirm(const Timeline *timeline) {
    return timeline->confirmed_frames < timeline_complete(timeline) && !timeline_is_over(timeline);
}

static void note_pause(Timeline *timeline, const Buttons *buttons) {
    for (uint8_t seat = 0; seat < timeline->confirmed.seat_count; seat++) {
        if (presses_start(timeline, &timeline->confirmed, buttons[seat])) {
            timeline->paused_by = seat;
            timeline->pauser_is_away = buttons[seat].pressed & PAD_SELECT;
        }
    }
}

static uint32_t check_slot(uint32_t frames) {
    return frames / FRAMES_A_CHECK % CHECKS;
}

Events timeline_confirm(Timeline *timeline) {
    Match *match = &timeline->confirmed;
    const Buttons *buttons = timeline->log[timeline->confirmed_frames++ % LOG_FRAMES];
    bool was_over = match->phase == MATCH_OVER;
    note_pause(timeline, buttons);
    Events events = timeline_run(timeline, match, buttons);
    timeline->steps += match->motion == MOTION_STEPPED;
    if (match->phase == MATCH_ENDING) {
        timeline_stop(timeline, UINT32_MAX);
    } else if (was_over && match->phase != MATCH_OVER) {
        timeline->steps = 0;
        timeline->is_saved = false;
    }
    if (timeline->confirmed_frames % FRAMES_A_CHECK == 0) {
        timeline->checksums[check_slot(timeline->confirmed_frames)] =
            match->setup.mode->checksum(&match->state) + match->phase;
    }
    return events;
}

// ## Checksums
Check timeline_check(const Timeline *timeline) {
    uint32_t frames = timeline->confirmed_frames / FRAMES_A_CHECK * FRAMES_A_CHECK;
    return (Check){frames, timeline->checksums[check_slot(frames)]};
}

bool timeline_contradicts(const Timeline *timeline, Check check) {
    return check.frames > 0 && check.frames <= timeline->confirmed_frames &&
           timeline->confirmed_frames - check.frames < CHECKS * FRAMES_A_CHECK &&
           timeline->checksums[check_slot(check.frames)] != check.checksum;
}
