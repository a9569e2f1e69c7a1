#include "net/rollback.h"

bool rollback_start(Rollback *rollback, const Setup *setup, uint8_t seat, Recorder recorder) {
    if (!input_log_start(&rollback->log, setup, recorder)) {
        return false;
    }
    *rollback = (Rollback){.seat = seat, .is_mispredicted = true, .log = rollback->log};
    return true;
}

// ## Buttons
static Buttons predict(const Rollback *rollback, uint8_t seat, uint32_t frame) {
    const InputLog *log = &rollback->log;
    uint32_t logged = seat == rollback->seat ? rollback->now : log->known[seat];
    return frame < logged ? input_log_buttons(log, seat, frame)
                          : input_log_predict(log, seat, logged);
}

uint32_t rollback_headroom(const Rollback *rollback) {
    uint32_t limit = input_log_complete(&rollback->log) + MAX_PREDICTION;
    return limit > rollback->now ? limit - rollback->now : 0;
}

// Where an arrow is a turn, letting go of it means nothing, and so is no news for anybody.
void rollback_advance(Rollback *rollback, Buttons buttons, uint32_t frames) {
    Buttons *next = &rollback->unlogged;
    bool holds_arrows = rollback->log.confirmed->setup.mode->control == CONTROL_HOLD;
    next->held = buttons.held & (holds_arrows ? PAD_GAME_BUTTONS : PAD_A | PAD_B);
    next->pressed |= buttons.pressed & PAD_GAME_BUTTONS;
    next->command = buttons.command != COMMAND_NONE ? buttons.command : next->command;
    for (; frames > 0 && rollback_headroom(rollback) > 0; frames--) {
        input_log_put(&rollback->log, rollback->seat, rollback->now++, *next);
        *next = (Buttons){.held = next->held};
    }
}

// Even the local seat's buttons can be a surprise, if a computer has stood in for its player. A
// command that the computer's buttons have replaced is then given again, unless it only said
// that the player was away.
void rollback_learn(Rollback *rollback, uint8_t seat, Buttons buttons) {
    uint32_t frame = rollback->log.known[seat];
    if (frame < rollback->shown_frames && !buttons_equal(buttons, predict(rollback, seat, frame))) {
        rollback->is_mispredicted = true;
    }
    if (seat == rollback->seat && frame < rollback->now && buttons.command == COMMAND_NONE &&
        rollback->unlogged.command == COMMAND_NONE) {
        uint8_t command = input_log_buttons(&rollback->log, seat, frame).command;
        rollback->unlogged.command = command != COMMAND_AWAY ? command : COMMAND_NONE;
    }
    input_log_append(&rollback->log, seat, buttons);
    if (seat == rollback->seat && rollback->now <= frame) {
        rollback->now = frame + 1;
    }
}

// ## Running frames
void rollback_confirm(Rollback *rollback, uint32_t end) {
    InputLog *log = &rollback->log;
    uint32_t first = log->confirmed_frames;
    while (log->confirmed_frames < end && input_log_can_confirm(log)) {
        Events events = input_log_confirm(log);
        if (log->confirmed_frames > rollback->sounded_frames || (events & VERDICTS)) {
            rollback->events |= events;
        }
    }
    if (log->confirmed_frames - first > 2 * MAX_PREDICTION) {
        rollback->events = 0; // a latecomer does not hear the past
    }
}

static void roll_back(Rollback *rollback, Match *shown) {
    const InputLog *log = &rollback->log;
    __builtin_memcpy(shown, log->confirmed, match_size(&log->confirmed->setup));
    shown->recording = NULL;
    rollback->shown_frames = log->confirmed_frames;
    rollback->shown_steps = log->steps;
}

// Returns false if it ran into a verdict. `shown` is then one frame past `shown_frames`.
static bool run_ahead(Rollback *rollback, Match *shown, uint32_t end, Events *events) {
    for (; rollback->shown_frames < end; rollback->shown_frames++) {
        Buttons buttons[MAX_SEATS];
        for (uint8_t seat = 0; seat < shown->seat_count; seat++) {
            buttons[seat] = predict(rollback, seat, rollback->shown_frames);
        }
        Events new_events = input_log_run(shown, buttons);
        if (new_events & VERDICTS) {
            return false;
        }
        *events |= rollback->shown_frames >= rollback->sounded_frames ? new_events : 0;
        rollback->shown_steps += shown->motion == MOTION_STEPPED;
    }
    return true;
}

Events rollback_show(Rollback *rollback, Match *shown) {
    uint32_t confirmed = rollback->log.confirmed_frames;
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
