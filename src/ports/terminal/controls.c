#include "ports/terminal/controls.h"

#include "formats/viewer.h"
#include "ports/terminal/bindings.h"
#include "ports/terminal/screen.h"
#include "ports/terminal/terminal.h"
#include "ports/terminal/tty.h"
#include "shell/shell.h"

// A tap moves a paddle about half its length. A repeat only has to last until the next repeat, so
// the paddle stops soon after the key is let go.
enum { QUEUE_LENGTH = 256, TAP_FRAMES = 5, REPEAT_FRAMES = 4, NO_POINTER = -1 };

static struct {
    KeyEvent queue[QUEUE_LENGTH];
    uint8_t first, count;
    uint8_t held[SIDES];
    uint8_t frames_left[SIDES]; // of a tap
    int16_t pointer_y;
} controls = {.pointer_y = NO_POINTER};

static bool is_in_play(void) {
    return shell_game() != NULL && shell_view.line_count == 0;
}

// A driven game has no brains, and only one of its players is at this keyboard.
bool controls_are_shared(void) {
    const Play *play = shell_game();
    return play != NULL && play->brains != NULL && play->setup.players[0] == PLAYER_HUMAN &&
           play->setup.players[1] == PLAYER_HUMAN;
}

// ## Paddles
//
// Without releases a second key stops the first one's repeat, so two players must latch.
bool controls_latch(void) {
    return !tty_reports_releases() &&
           (controls_are_shared() ||
            shell_settings.port[TERMINAL_PADDLE_KEYS] == PADDLE_KEYS_LATCH);
}

static void hold(uint8_t side, uint8_t arrow) {
    controls.pointer_y = NO_POINTER;
    if (tty_reports_releases()) {
        controls.held[side] |= arrow;
        return;
    }
    if (!is_in_play() || shell_view.mode->control != CONTROL_HOLD) {
        return;
    }
    uint8_t stroke = arrow & (PAD_UP | PAD_DOWN); // the other two arrows are the stop keys
    bool is_repeat = controls.held[side] == stroke;
    controls.held[side] = stroke;
    controls.frames_left[side] = controls_latch() ? 0 : is_repeat ? REPEAT_FRAMES : TAP_FRAMES;
}

void controls_release(void) {
    for (uint8_t side = 0; side < SIDES; side++) {
        controls.held[side] = 0;
        controls.frames_left[side] = 0;
    }
}

static void give_held(Input *input) {
    if (!is_in_play() || shell_view.mode->control != CONTROL_HOLD) {
        if (!tty_reports_releases()) {
            controls_release();
        }
        return;
    }
    for (uint8_t side = 0; side < SIDES; side++) {
        input->held[side] = controls.held[side];
        if (controls.frames_left[side] > 0 && --controls.frames_left[side] == 0) {
            controls.held[side] = 0;
        }
    }
    if (controls.pointer_y != NO_POINTER) {
        uint8_t side = controls_are_shared() ? 1 : shell_own_side();
        input->held[side] |= shell_pad_towards(side, (uint8_t)controls.pointer_y);
    }
}

// ## Keys
//
// These return false if the event must wait for the next frame.
static bool take_arrow(Input *input, Action action, bool is_release) {
    uint8_t side = action >= ACTION_P2_RIGHT && controls_are_shared();
    uint8_t arrow = (uint8_t)(1 << action % ACTION_P2_RIGHT);
    if (is_release) {
        if (input->pressed[side] & arrow) {
            return false; // even the shortest tap lasts a frame
        }
        controls.held[side] &= (uint8_t)~arrow;
        return true;
    }
    // In play the repeats of a held key fold into one press, and build no backlog.
    bool folds = input->pressed[side] == arrow && is_in_play() && !viewer_is_open();
    if (input->pressed[side] != 0 && !folds) {
        return false;
    }
    input->pressed[side] = arrow;
    hold(side, arrow);
    return true;
}

static bool is_for_typing(uint16_t code) {
    bool is_digit = code >= '0' && code <= '9';
    if (shell_is_typing()) {
        return is_digit || (code >= 'a' && code <= 'z') || code == '-' || code == CODE_BACKSPACE;
    }
    return is_digit && action_of(code) == ACTION_NONE;
}

static void take_command(Input *input, Action action) {
    if (action == ACTION_QUIT) {
        terminal_quit();
    } else if (action == ACTION_BACK) {
        shell_back();
    } else if (action == ACTION_CHOOSE) {
        input->pressed[0] = PAD_A;
    } else if (action == ACTION_PAUSE && shell_game() != NULL) {
        input->pressed[0] = PAD_START;
    } else {
        input->typed = ' '; // any key ends a demo
    }
}

static void take_mouse(Input *input, KeyEvent event) {
    uint8_t line;
    uint8_t button;
    if (is_in_play()) {
        controls.pointer_y = screen_pixel_row(event.y);
    } else if (event.got == GOT_MOUSE_CLICK && screen_line_at(event.x, event.y, &line, &button)) {
        shell_point_at(line);
        input->pressed[0] = shell_view.cursor == line ? button : 0;
    }
}

static bool take(Input *input, KeyEvent event) {
    bool is_key = event.got == GOT_PRESS || event.got == GOT_RELEASE;
    bool is_typed = event.got == GOT_PRESS && is_for_typing(event.code);
    Action action = is_key && !is_typed ? action_of(event.code) : ACTION_NONE;
    if (input->typed != 0) {
        return false;
    }
    if (action <= ACTION_P2_DOWN) {
        return take_arrow(input, action, event.got == GOT_RELEASE);
    }
    if ((input->pressed[0] | input->pressed[1]) != 0) {
        return false;
    }
    if (is_typed) {
        input->typed = (char)(event.code == CODE_BACKSPACE ? '\b' : event.code);
    } else if (event.got == GOT_PRESS) {
        take_command(input, action);
    } else if (event.got == GOT_FOCUS_LOST) {
        controls_release(); // the releases will go to another window
    } else if (!is_key) {
        take_mouse(input, event);
    }
    return true;
}

// In a window that is too small, and with the queue full, only the ways out work.
void controls_add(KeyEvent event) {
    if (controls.count < QUEUE_LENGTH - 1 && (screen_fits() || event.got == GOT_RELEASE)) {
        controls.queue[(uint8_t)(controls.first + controls.count++)] = event;
    } else if (event.got == GOT_PRESS && !is_for_typing(event.code)) {
        Action action = action_of(event.code);
        if (action == ACTION_QUIT || action == ACTION_BACK) {
            take_command(&(Input){0}, action);
        }
    }
}

Input controls_next_frame(void) {
    Input input = {{0}, {0}, 0};
    while (controls.count > 0 && take(&input, controls.queue[controls.first])) {
        controls.first++;
        controls.count--;
    }
    give_held(&input);
    return input;
}

bool controls_are_idle(void) {
    return controls.count == 0;
}
