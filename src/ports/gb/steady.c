#include "ports/gb/steady.h"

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
        show_step(&shell.match.state, 0, &shell.view);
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

HOT void steady_frame(const Input *input) {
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
