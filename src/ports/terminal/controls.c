#include "ports/terminal/controls.h"

#include <ctype.h>

#include "formats/viewer.h"
#include "ports/terminal/bindings.h"
#include "ports/terminal/keyboard.h"
#include "ports/terminal/layout.h"
#include "ports/terminal/screen.h"
#include "ports/terminal/tty.h"
#include "shell/shell.h"

// A tap moves a paddle about half its length. A repeat only has to last until the next repeat, so
// the paddle stops soon after the key is let go.
enum { TAP_FRAMES = 5, REPEAT_FRAMES = 4, NO_POINTER = -1 };

// No hand presses more buttons within a frame than this. The rest of a flood is dropped.
enum { QUEUE_LENGTH = 1024, MAX_WAITING_IN_PLAY = 8 };

static struct {
    TtyEvent queue[QUEUE_LENGTH];
    uint16_t first, count;
    uint8_t held[SIDES];
    uint8_t frames_left[SIDES]; // of a tap
    int16_t pointer_y;
    bool wants_to_quit;
} controls = {.pointer_y = NO_POINTER};

static bool is_in_play(void) {
    return keyboard_people() > 0;
}

// ## Held buttons
static void hold(uint8_t side, uint8_t button) {
    controls.pointer_y = NO_POINTER;
    if (tty_features.has_releases) {
        controls.held[side] |= button;
        return;
    }
    if (!is_in_play() || shell_view.mode->control != CONTROL_HOLD || !(button & PAD_ARROWS)) {
        return;
    }
    uint8_t stroke = button & (PAD_UP | PAD_DOWN); // the other two arrows are the stop keys
    bool is_repeat = controls.held[side] == stroke;
    controls.held[side] = stroke;
    controls.frames_left[side] = keyboard_latches() ? 0 : is_repeat ? REPEAT_FRAMES : TAP_FRAMES;
}

void controls_release(void) {
    for (uint8_t side = 0; side < SIDES; side++) {
        controls.held[side] = 0;
        controls.frames_left[side] = 0;
    }
}

static void give_held(Input *input) {
    if (!is_in_play() || shell_view.mode->control != CONTROL_HOLD) {
        controls_release();
        return;
    }
    for (uint8_t side = 0; side < SIDES; side++) {
        input->held[side] = controls.held[side];
        if (controls.frames_left[side] > 0 && --controls.frames_left[side] == 0) {
            controls.held[side] = 0;
        }
    }
    if (controls.pointer_y != NO_POINTER) {
        uint8_t side = keyboard_people() > 1 ? 1 : shell_own_side();
        input->held[side] |= shell_pad_towards(side, (uint8_t)controls.pointer_y);
    }
}

// ## Keys
//
// These return false if the event must wait for the next frame.
static bool take_button(Input *input, Action action, bool is_release) {
    uint8_t side = action >= BUTTONS && keyboard_people() > 1;
    uint8_t button = (uint8_t)(1 << action % BUTTONS);
    if (is_release) {
        if (input->pressed[side] & button) {
            return false; // even the shortest tap lasts a frame
        }
        controls.held[side] &= (uint8_t)~button;
        return true;
    }
    if (input->pressed[side] != 0) {
        return false;
    }
    input->pressed[side] = button;
    hold(side, button);
    return true;
}

// The character that a key types, or 0 if it is a button or a command here.
static char typed_by(TtyEvent event) {
    Key place = layout_place_of(event);
    Key key = place >= '0' && place <= '9' ? place : key_lower_case(event.text);
    if (event.type != TTY_PRESS || key > KEY_ERASE || is_in_play()) {
        return 0;
    }
    if (shell_is_typing()) {
        return (char)(key == KEY_ERASE ? '\b' : isalnum((int)key) || key == '-' ? key : 0);
    }
    return (char)(isdigit((int)key) && bindings_action(event, 0) == ACTION_NONE ? key : 0);
}

static Action action_of(TtyEvent event) {
    bool is_key = event.type == TTY_PRESS || event.type == TTY_REPEAT || event.type == TTY_RELEASE;
    return is_key && typed_by(event) == 0 ? bindings_action(event, keyboard_people()) : ACTION_NONE;
}

static void take_command(Input *input, Action action) {
    if (action == ACTION_QUIT) {
        controls.wants_to_quit = true;
    } else if (action == ACTION_BACK) {
        shell_back();
    } else if (action == ACTION_CHOOSE) {
        input->pressed[0] = PAD_A;
    } else if (action == ACTION_PAUSE && shell_game() != NULL) {
        input->pressed[0] = PAD_START;
    } else if (!is_in_play()) {
        input->typed = ' '; // any key ends a demo
    }
}

static void take_mouse(Input *input, TtyEvent event) {
    uint8_t line;
    uint8_t button;
    if (is_in_play()) {
        controls.pointer_y = screen_pixel_row(event.y);
    } else if (event.type == TTY_MOUSE_DOWN && screen_line_at(event.x, event.y, &line, &button)) {
        shell_point_at(line);
        input->pressed[0] = shell_view.cursor == line ? button : 0;
    }
}

static bool take(Input *input, TtyEvent event) {
    Action action = action_of(event);
    if (input->typed != 0) {
        return false;
    }
    if (action < ACTION_CHOOSE) {
        return take_button(input, action, event.type == TTY_RELEASE);
    }
    if ((input->pressed[0] | input->pressed[1]) != 0) {
        return false;
    }
    if (typed_by(event) != 0) {
        input->typed = typed_by(event);
    } else if (event.type == TTY_PRESS) {
        take_command(input, action);
    } else if (event.type == TTY_FOCUS_LOST) {
        controls_release(); // the releases will go to another window
        if (is_in_play() && shell_game()->brains != NULL) {
            shell_pause();
        }
    } else if (event.type >= TTY_MOUSE_MOVE && event.type <= TTY_MOUSE_DOWN) {
        take_mouse(input, event);
    }
    return true;
}

// ## The queue
static TtyEvent *queued(uint16_t index) {
    return &controls.queue[(controls.first + index) % QUEUE_LENGTH];
}

// In play, neither the repeats of a held key nor a flood of keys may build a backlog.
static bool is_redundant(TtyEvent event, Action action) {
    if (!is_in_play() || viewer_is_open() || action >= ACTION_CHOOSE || controls.count == 0 ||
        event.type == TTY_RELEASE) {
        return false;
    }
    TtyEvent last = *queued((uint16_t)(controls.count - 1));
    return controls.count >= MAX_WAITING_IN_PLAY ||
           (last.type != TTY_RELEASE && last.key == event.key);
}

// In a window that is too small, and with the queue full, only the ways out work.
void controls_add(TtyEvent event) {
    Action action = action_of(event);
    if (controls.count == QUEUE_LENGTH || (!screen_fits() && event.type != TTY_RELEASE)) {
        if (event.type == TTY_PRESS && (action == ACTION_QUIT || action == ACTION_BACK)) {
            take_command(&(Input){0}, action);
        }
    } else if (!is_redundant(event, action)) {
        *queued(controls.count++) = event;
    }
}

Input controls_next_frame(void) {
    Input input = {{0}, {0}, 0};
    while (controls.count > 0 && take(&input, *queued(0))) {
        controls.first = (uint16_t)((controls.first + 1) % QUEUE_LENGTH);
        controls.count--;
    }
    give_held(&input);
    return input;
}

bool controls_are_idle(void) {
    return controls.count == 0;
}

bool controls_wait_in_menu(void) {
    return controls.count > 0 && !is_in_play();
}

bool controls_want_to_quit(void) {
    return controls.wants_to_quit;
}
