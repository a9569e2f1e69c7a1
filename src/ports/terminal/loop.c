// # The terminal's loop
//
// A Game Boy's screen sets the pace of every port: 59.73 frames a second. Frames fall due by the
// clock, however long drawing takes, so a slow link loses pictures and never steps. Between them
// the program sleeps, through as many frames as would change nothing.
#include <stdlib.h>

#include "ports/terminal/controls.h"
#include "ports/terminal/screen.h"
#include "ports/terminal/terminal.h"
#include "ports/terminal/tty.h"
#include "shell/shell.h"

// 70,224 cycles at 4,194,304 Hz, in nanoseconds.
#define FRAME_TIME INT64_C(16742706)

// Further behind than this, the game has been frozen, and nobody would want it to catch up.
#define LONGEST_LAG (120 * FRAME_TIME)

static void (*tend)(void);
static bool wants_to_quit;

void terminal_tend(void (*new_tend)(void)) {
    tend = new_tend;
}

void terminal_quit(void) {
    wants_to_quit = true;
}

// ## One frame
static void run_frame(void) {
    if (tend != NULL) {
        tend();
    }
    if (!screen_fits()) {
        shell_pause();
    }
    Input input = controls_next_frame();
    shell_frame(&input);
    screen_note_changes();
}

// Runs the frames that are due, and returns when the next one is.
static Time catch_up(Time next_frame) {
    for (Time now = time_now(); next_frame <= now && !wants_to_quit; next_frame += FRAME_TIME) {
        run_frame();
    }
    return next_frame;
}

// ## Sleeping
static Time wake_time(Time next_frame) {
    uint16_t quiet_frames = tend == NULL && controls_are_idle() ? shell_quiet_frames() : 0;
    return quiet_frames == SHELL_FOREVER ? NEVER : next_frame + quiet_frames * FRAME_TIME;
}

// ## The loop
//
// Frames that were slept through run before the keys that woke us are read, so that a key never
// lands in the past.
int terminal_run(void) {
    Time next_frame = catch_up(time_now());
    while (!wants_to_quit && tty_ending_signal() == 0) {
        bool owes_picture = !screen_draw();
        if (!screen_fits()) {
            shell_pause();
        }
        Time wake = wake_time(next_frame);
        tty_wait(wake, owes_picture);
        if (wake == NEVER || time_now() - wake > LONGEST_LAG) {
            next_frame = time_now();
        } else {
            next_frame = catch_up(next_frame);
        }
        if (tty_attend()) {
            next_frame = time_now(); // back from a suspension
        }
    }
    shell_close();
    tty_close();
    return tty_ending_signal() == 0 ? EXIT_SUCCESS : 128 + tty_ending_signal();
}
