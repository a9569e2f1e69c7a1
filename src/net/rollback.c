#include "net/rollback.h"

#include "base/bytes.h"

// What must never be shown or heard on a prediction.
enum { VERDICTS = EVENT_POINT | EVENT_OVER | EVENT_READY | EVENT_CRASH };

void rollback_start(Rollback *rollback, const Setup *setup, uint8_t seat, Recorder recorder,
                    bool has_rematches) {
    bytes_clear(rollback, offsetof(Rollback, timeline));
    rollback->seat = seat;
    rollback->is_mispredicted = true;
    timeline_start(&rollback->timeline, setup, recorder, has_rematches);
}

// ## Buttons
static Buttons predict(const Rollback *rollback, uint8_t seat, uint32_t frame) {
    const Timeline *timeline = &rollback->timeline;
    uint32_t logged = seat == rollback->seat ? rollback->now : timeline->known[seat];
    if (frame < logged) {
        return timeline_buttons(timeline, seat, frame);
    }
    return (Buttons){logged > 0 ? timeline_buttons(timeline, seat, logged - 1).held : 0, 0};
}

void rollback_advance(Rollback *rollback, const Match *shown, Buttons buttons, uint32_t frames) {
    uint8_t held = (buttons.held & PAD_GAME_BUTTONS) | meaning_of_start(shown);
    rollback->pending_presses |= buttons.pressed;
    for (; frames > 0; frames--) {
        rollback->timeline.log[rollback->now++ % LOG_FRAMES][rollback->seat] =
            (Buttons){held, rollback->pending_presses};
        rollback->pending_presses = 0;
    }
}

// Even the local seat's buttons can be a surprise, if a computer has stood in for its player.
void rollback_learn(Rollback *rollback, uint8_t seat, Buttons buttons) {
    uint32_t frame = rollback->timeline.known[seat];
    if (frame < rollback->shown_frames && !buttons_equal(buttons, predict(rollback, seat, frame))) {
        rollback->is_mispredicted = true;
    }
    timeline_append(&rollback->timeline, seat, buttons);
    if (seat == rollback->seat && rollback->now <= frame) {
        rollback->now = frame + 1;
    }
}

// ## Running frames
void rollback_confirm(Rollback *rollback, uint32_t end) {
    Timeline *timeline = &rollback->timeline;
    uint32_t first = timeline->confirmed_frames;
    while (timeline->confirmed_frames < end && timeline_can_confirm(timeline)) {
        Events events = timeline_confirm(timeline);
        if (timeline->confirmed_frames > rollback->sounded_frames || (events & VERDICTS)) {
            rollback->events |= events;
        }
    }
    if (timeline->confirmed_frames - first > 2 * MAX_PREDICTION) {
        rollback->events = 0; // a latecomer does not hear the past
    }
}

static void roll_back(Rollback *rollback, Match *shown) {
    const Timeline *timeline = &rollback->timeline;
    __builtin_memcpy(shown, &timeline->confirmed, match_size(timeline->confirmed.setup.mode));
    shown->recording = NULL;
    rollback->shown_frames = timeline->confirmed_frames;
    rollback->shown_steps = timeline->steps;
}

// Returns false if it ran into a verdict. `shown` is then one frame past `shown_frames`.
static bool run_ahead(Rollback *rollback, Match *shown, uint32_t end, Events *events) {
    for (; rollback->shown_frames < end; rollback->shown_frames++) {
        Buttons buttons[MAX_SEATS];
        for (uint8_t seat = 0; seat < shown->seat_count; seat++) {
            buttons[seat] = predict(rollback, seat, rollback->shown_frames);
        }
        Events new_events = timeline_run(&rollback->timeline, shown, buttons);
        if (new_events & VERDICTS) {
            return false;
        }
        *events |= rollback->shown_frames >= rollback->sounded_frames ? new_events : 0;
        rollback->shown_steps += shown->motion == MOTION_STEPPED;
    }
    return true;
}

Events rollback_show(Rollback *rollback, Match *shown) {
    uint32_t confirmed = rollback->timeline.confirmed_frames;
    uint32_t limit = confirmed + MAX_PREDICTION;
    uint32_t steps_before = rollback->shown_steps;
    bool is_continuous =
        !rollback->is_mispredicted && rollback->shown_frames == rollback->sounded_frames;
    Events events = rollback->events;
    if (rollback->is_mispredicted || rollback->shown_frames < confirmed) {
        roll_back(rollback, shown);
    }
    if (!run_ahead(rollback, shown, rollback->now < limit ? rollback->now : limit, &events)) {
        uint32_t before_verdict = rollback->shown_frames;
        roll_back(rollback, shown);
        run_ahead(rollback, shown, before_verdict, &events);
    }
    if (rollback->shown_frames > rollback->sounded_frames) {
        rollback->sounded_frames = rollback->shown_frames;
    }
    uint32_t steps = rollback->shown_steps - steps_before;
    if (!is_continuous || steps > 1 || (events & VERDICTS)) {
        shown->motion = MOTION_JUMPED;
    } else {
        shown->motion = steps == 1 ? MOTION_STEPPED : MOTION_NONE;
    }
    rollback->is_mispredicted = false;
    rollback->events = 0;
    return events;
}
