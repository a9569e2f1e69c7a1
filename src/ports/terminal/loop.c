// # The terminal's loop
//
// A Game Boy's screen sets the pace of every port: a fixed timestep of 59.73 frames a second.
// Frames fall due by the clock, and output never blocks, so a slow link loses pictures and never
// steps. Between frames the program sleeps, through as many as would change nothing.
#include "ports/terminal/loop.h"

#include <stdlib.h>

#include "ports/terminal/draw/draw.h"
#include "ports/terminal/input/input.h"
#include "posix/storage.h"
#include "shell/online/online.h"

// 70,224 cycles at 4,194,304 Hz, in nanoseconds.
#define FRAME_TIME INT64_C(16742706)

// Further behind than this, the game has been frozen, and nobody would want it to catch up.
#define LONGEST_LAG (120 * FRAME_TIME)

Port *terminal_port(void) {
    Port *port = storage_port();
    port->options = terminal_options;
    port->offers_option = terminal_offers_option;
    port->option_count = COUNT_WITHIN(terminal_options, MAX_PORT_OPTIONS);
    return port;
}

void terminal_quit(void) {
    terminal.must_quit = true;
}

static bool is_ending(void) {
    return terminal.must_quit || terminal.signals.ending != 0;
}

// ## One frame
static void run_frame(void) {
    if (!screen_fits()) {
        shell_pause();
    }
    Input input = controls_next_frame();
    shell_frame(&input);
    screen_note_changes();
}

// Runs the frames that are due, and returns when the next one is.
static Time catch_up(Time next_frame) {
    for (Time now = time_now(); next_frame <= now && !is_ending(); next_frame += FRAME_TIME) {
        run_frame();
    }
    return next_frame;
}

// ## Between frames
static Time wake_time(Time next_frame) {
    bool is_online = online_keep_up();
    bool is_busy =
        !controls_are_idle() || terminal.controls.is_pause_in_doubt || effects_are_active();
    uint16_t quiet_frames = !is_busy ? shell_quiet_frames() : 0;
    if (is_online && quiet_frames > ONLINE_REST_FRAMES) {
        quiet_frames = ONLINE_REST_FRAMES;
    }
    return quiet_frames == SHELL_FOREVER ? NEVER : next_frame + quiet_frames * FRAME_TIME;
}

static bool is_untimed(void) {
    return shell.view.line_count > 0 && (shell_match() == NULL || shell_quiet_frames() > 0);
}

// A menu has no pace to keep, so its keys do not wait for their frames.
static void read_keys(void) {
    for (TtyEvent event; tty_next_event(&event);) {
        controls_add(event);
    }
    while (!controls_are_idle() && is_untimed() && !is_ending()) {
        run_frame();
    }
}

// Returns true if the program has just come back from being stopped.
static bool handle_signals(void) {
    bool was_stopped = signals_take(SIGTSTP);
    if (was_stopped) {
        tty_suspend();
    }
    if (signals_take(SIGCONT) || was_stopped) {
        was_stopped = true;
        tty_resume();
        controls_release();
        shell_pause();
    }
    if (signals_take(SIGWINCH) || was_stopped) {
        tty_measure();
        grid_invalidate();
        screen_invalidate();
    }
    return was_stopped;
}

// ## The loop
//
// Frames that were slept through run before the keys that woke us are read, so that a key never
// lands in the past.
int terminal_run(Text *shared) {
    Time next_frame = catch_up(time_now());
    while (!is_ending()) {
        mouse_track();
        screen_draw();
        if (!screen_fits()) {
            shell_pause();
        }
        Time wake = wake_time(next_frame);
        tty_wait(wake);
        if (wake == NEVER || time_now() - wake > LONGEST_LAG) {
            next_frame = time_now();
        } else {
            next_frame = catch_up(next_frame);
        }
        read_keys();
        if (!is_ending() && handle_signals()) {
            next_frame = time_now();
        }
    }
    int ending = terminal.signals.ending;
    const char *to_share = ending == 0 ? menu_text_of(LINE_SHARE) : NULL;
    text_set(shared, to_share != NULL ? to_share : "");
    shell_close();
    tty_close();
    return ending == 0 ? EXIT_SUCCESS : 128 + ending;
}
