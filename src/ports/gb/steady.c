#include "ports/gb/steady.h"

#include "ports/gb/hardware.h"
#include "shell/match_view.h"
#include "shell/shell.h"

// How much the next frame can leave out: nothing; the shell; or the match's loop too, which has
// nothing to do where people hold all the pads and each frame is a step.
enum { SKIPS_NOTHING, SKIPS_SHELL, SKIPS_LOOP };

static uint8_t skips;
static Events (*step)(void *state, const uint8_t *pads);
static void (*show_step)(const void *state, Events events, View *view);

HOT void steady_end(void) {
    skips = SKIPS_NOTHING;
}

// ## Showing a step a frame late
//
// Two meals in one move can take most of a frame. The state then stays as it is for another one at
// least, and its cells would have to wait for that anyway.
static bool is_view_behind;
static Events unshown_events;

// Stands in for the shell's.
HOT void match_view_show_step(Events events) {
    bool is_next_frame_busy = shell.match.wait == 2 && shell.match.sourced != 0;
    is_view_behind = shell.match.wait > 1 && shell.match.phase == MATCH_RUNNING &&
                     !(events & EVENT_POINT) &&
                     !(is_next_frame_busy ? HAS_TIME_FOR(0) : HAS_TIME_FOR(3000));
    if (is_view_behind) {
        unshown_events = events;
    } else {
        shell.view.mode->show_step(&shell.match.state, events, &shell.view);
    }
}

// ## Frames
static void look_ahead(void) {
    skips = SKIPS_NOTHING;
    if (play_is_steady()) {
        const Mode *mode = shell.match.setup.mode;
        step = mode->step;
        show_step = mode->show_step;
        skips =
            mode->control == CONTROL_HOLD && shell.match.sourced == 0 ? SKIPS_LOOP : SKIPS_SHELL;
    }
}

static void follow(Events events) {
    play_follow(events);
    shell.view.changed |= shell.changes;
    shell.changes = 0;
    look_ahead();
}

static void tick(void) {
    Events events = match_tick(&shell.match);
    if (events != 0) {
        follow(events);
    } else if (shell.match.motion != MOTION_NONE) {
        match_view_show_step(0);
    }
}

static void step_directly(void) {
    Events events = step(&shell.match.state, shell.match.pads);
    if (events != 0) {
        match_pace(&shell.match, events);
        follow(events);
    } else {
        shell.match.motion = MOTION_STEPPED;
        shell.match.wait = shell.match.state.standing.frames;
        show_step(&shell.match.state, 0, &shell.view);
    }
}

// The frame has time left for one computer player at most. Any other thinks in the next.
static void catch_up(const Input *input) {
    Match *match = &shell.match;
    uint8_t put_off = match->undecided & (match->undecided - 1);
    if (match->wait > 2 && skips != SKIPS_NOTHING) { // else a pause might save it as decided
        put_off = match->undecided;
    }
    is_view_behind = false;
    match->undecided ^= put_off;
    if (skips == SKIPS_NOTHING) {
        shell_frame(input);
    } else {
        shell.view.changed = 0;
        shell.view.cell_count = 0;
        tick();
    }
    if (!(shell.view.changed & CHANGED_FIELD)) {
        shell.view.mode->show_step(&match->state, unshown_events, &shell.view);
    }
    match->undecided |= put_off & match->sourced;
    look_ahead();
}

HOT void steady_frame(const Input *input) {
    if (is_view_behind) {
        catch_up(input);
        return;
    }
    if (skips == SKIPS_NOTHING) {
        shell_frame(input);
        look_ahead();
        return;
    }
    shell.view.changed = 0;
    shell.view.cell_count = 0;
    if (skips == SKIPS_LOOP && shell.match.wait == 1) {
        step_directly();
    } else {
        tick();
    }
}
