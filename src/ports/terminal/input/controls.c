#include <string.h>

#include "ports/terminal/draw/draw.h"
#include "ports/terminal/input/input.h"
#include "shell/online/online.h"

// No hand presses a pad's buttons more often within a frame. The rest of a flood is dropped.
enum { MAX_WAITING_IN_PLAY = 8 };

static Controls *const controls = &terminal.controls;

static bool is_in_play(void) {
    return shell.view.activity == ACTIVITY_PLAYING;
}

static bool is_key(TtyEvent event) {
    return event.type == TTY_PRESS || event.type == TTY_REPEAT || event.type == TTY_RELEASE;
}

static bool is_mouse(TtyEvent event) {
    return event.type >= TTY_MOUSE_MOVE && event.type <= TTY_MOUSE_WHEEL;
}

// ## What a key means
//
// The character that it types, or 0 if it is a button or a command here. A held key types once.
static Key typed_by(TtyEvent event) {
    bool is_typing = shell.view.activity == ACTIVITY_TYPING;
    if (event.key == KEY_ERASE && event.type != TTY_RELEASE && is_key(event) && is_typing) {
        return '\b';
    }
    if (is_typing && (event.type == TTY_PRESS || event.type == TTY_PASTED)) {
        return event.text >= ' ' && event.text < KEY_ARROW_UP && event.text != KEY_ERASE
                   ? event.text
                   : 0;
    }
    if (event.type != TTY_PRESS || shell.view.activity != ACTIVITY_MENU ||
        bindings_action(event, 0) != ACTION_NONE) {
        return 0;
    }
    Key place = layout_place_of(event);
    return place == KEY_ERASE ? '\b' : place >= '0' && place <= '9' ? place : 0;
}

// Enter and Esc always end typing, whatever else they have been bound to.
static Action action_of(TtyEvent event) {
    if (!is_key(event) || typed_by(event) != 0) {
        return ACTION_NONE;
    }
    if (shell.view.activity == ACTIVITY_TYPING && event.key < KEY_ARROW_UP) {
        return event.key == KEY_RETURN   ? ACTION_CHOOSE
               : event.key == KEY_ESCAPE ? ACTION_BACK
                                         : ACTION_NONE;
    }
    return bindings_action(event, keyboard_sets());
}

// ## What is held
//
// A tap moves a paddle about half its length. A repeat only has to last until the next repeat, so
// the paddle stops soon after the key is let go. A and B last until their first repeat.
enum { TAP_FRAMES = 5, REPEAT_FRAMES = 4, BUTTON_FRAMES = 16 };

// A held key is silent for about half a second before it repeats, and looks like a tap until then.
// Stopping would lose the ball, and going on would overshoot. So through that gap the paddle glides
// on in the key's direction, but only while the ball is further that way.
enum { GLIDE_FRAMES = 36 };

void held_press(Held *held, uint8_t button, HoldStyle style) {
    bool is_repeat = held->buttons & button;
    if (style == HOLD_UNTIL_RELEASE) {
        held->buttons |= button;
    } else if (button & PAD_ARROWS) {
        held->buttons = (uint8_t)((held->buttons & ~PAD_ARROWS) | button);
        held->glide = button;
        held->glide_frames = style == HOLD_BRIEFLY && !is_repeat ? GLIDE_FRAMES : 0;
        held->arrow_frames = style == HOLD_UNTIL_NEXT ? 0 : is_repeat ? REPEAT_FRAMES : TAP_FRAMES;
    } else {
        held->buttons |= button;
        held->other_frames = is_repeat ? 2 * REPEAT_FRAMES : BUTTON_FRAMES;
    }
}

void held_release(Held *held, uint8_t button) {
    held->buttons &= (uint8_t)~button;
}

uint8_t held_next_frame(Held *held, uint8_t to_target) {
    uint8_t buttons = held->buttons;
    if (held->glide_frames > 0) {
        held->glide_frames--;
        buttons |= held->glide & to_target;
    }
    if (held->arrow_frames > 0 && --held->arrow_frames == 0) {
        held_release(held, PAD_ARROWS);
    }
    if (held->other_frames > 0 && --held->other_frames == 0) {
        held_release(held, PAD_A | PAD_B);
    }
    return buttons;
}

// ## Acting on a key
void controls_release(void) {
    memset(controls->held, 0, sizeof controls->held);
}

// Returns false if the event must wait for the next frame.
static bool take_button(Input *input, Action action, TtyEventType type) {
    uint8_t pad = keyboard_pad_of(action / BUTTONS);
    uint8_t button = (uint8_t)(1 << action % BUTTONS);
    if (type == TTY_RELEASE) {
        if (input->pressed[pad] & button) {
            return false; // even the shortest tap lasts a frame
        }
        held_release(&controls->held[pad], button);
        return true;
    }
    if (input->pressed[pad] != 0) {
        return false;
    }
    input->pressed[pad] = button;
    if (pad == keyboard_pad_of(1)) {
        mouse_let_go();
    }
    if (is_in_play() && (shell.view.mode->control == CONTROL_HOLD || !(button & PAD_ARROWS))) {
        bool is_released = terminal.features.has_releases;
        held_press(&controls->held[pad], button,
                   is_released          ? HOLD_UNTIL_RELEASE
                   : keyboard_latches() ? HOLD_UNTIL_NEXT
                                        : HOLD_BRIEFLY);
    }
    return true;
}

static void copy_line(void) {
    const char *text = menu_text_of(LINE_SHARE);
    text = text != NULL ? text : menu_text_of(LINE_LINK);
    if (text != NULL) {
        tty_copy(text);
        screen_say("Sent to the clipboard. If it is not there, select it with Shift held.");
    }
}

static void take_command(Input *input, Action action) {
    if (action == ACTION_QUIT) {
        terminal.must_quit = terminal.must_quit || !online_ask_before_leaving();
    } else if (action == ACTION_BACK || shell.view.activity == ACTIVITY_DEMO) {
        shell_back();
    } else if (action == ACTION_CHOOSE) {
        input->pressed[0] = PAD_A;
    } else if (action == ACTION_PAUSE && shell_match() != NULL) {
        input->pressed[0] = PAD_START;
    } else if (action == ACTION_COPY) {
        copy_line();
    } else if (action == ACTION_PREVIOUS_ROUND || action == ACTION_NEXT_ROUND) {
        shell_skip_round(action == ACTION_PREVIOUS_ROUND);
    }
}

static bool has_presses(const Input *input) {
    return memcmp(input->pressed, (uint8_t[MAX_SEATS]){0}, MAX_SEATS) != 0;
}

// Returns false if the event must wait for the next frame.
static bool take(Input *input, TtyEvent event) {
    Action action = action_of(event);
    if (action < ACTION_CHOOSE) {
        // The shell notes the letter, so that it types nothing if it is still held after the game.
        if (shell.view.line_count == 0 && event.type == TTY_PRESS && event.text < KEY_ERASE) {
            input->typed = (char)event.text;
        }
        return take_button(input, action, event.type);
    }
    if (has_presses(input)) {
        return false;
    }
    if (typed_by(event) != 0) {
        write_character(&WRITER_FOR(controls->typing), typed_by(event));
    } else if (event.type == TTY_PRESS) {
        take_command(input, action);
    } else if (is_mouse(event)) {
        action = mouse_take(event, input);
        if (action != ACTION_NONE) {
            take_command(input, action < ACTION_CHOOSE ? ACTION_CHOOSE : action);
        }
    } else if (event.type == TTY_FOCUS_LOST) {
        controls_release(); // the releases will go to another window
        if (is_in_play()) {
            shell_pause();
        }
    }
    return true;
}

// ## The queue
static TtyEvent *queued(uint16_t index) {
    return &controls->queue[(controls->first + index) % QUEUE_LENGTH];
}

// In play, neither the repeats of a held key nor a flood of keys may build a backlog.
static bool is_redundant(TtyEvent event, Action action) {
    if (!is_in_play() || action >= ACTION_CHOOSE || event.type == TTY_RELEASE) {
        return false;
    }
    uint16_t waiting = 0;
    bool is_repeat = false;
    for (uint16_t i = 0; i < controls->count; i++) {
        Action other = action_of(*queued(i));
        if (other < ACTION_CHOOSE &&
            keyboard_pad_of(other / BUTTONS) == keyboard_pad_of(action / BUTTONS)) {
            waiting++;
            is_repeat = other == action && queued(i)->type != TTY_RELEASE;
        }
    }
    return is_repeat || waiting >= MAX_WAITING_IN_PLAY;
}

// Without releases, a held pause key looks like one that is pressed again and again. So a press
// soon after another waits a moment, and is a repeat if a third comes in that time.
#define LONGEST_REPEAT_DELAY SECOND
#define LONGEST_REPEAT_GAP (150 * MILLISECOND)

static void accept_doubtful_pause(void) {
    if (controls->is_pause_in_doubt && controls->count < QUEUE_LENGTH) {
        *queued(controls->count++) = controls->pause;
    }
    controls->is_pause_in_doubt = false;
}

static bool may_be_repeated_pause(TtyEvent event, Action action) {
    if (terminal.features.has_releases || !is_key(event)) {
        return false;
    }
    Time gap = time_now() - controls->pause_time;
    bool follows = action == ACTION_PAUSE && controls->pause.key == event.key;
    controls->is_pause_repeating = follows && gap < LONGEST_REPEAT_GAP &&
                                   (controls->is_pause_in_doubt || controls->is_pause_repeating);
    if (!controls->is_pause_repeating) {
        accept_doubtful_pause();
    }
    follows = follows && gap < LONGEST_REPEAT_DELAY;
    controls->is_pause_in_doubt = follows && !controls->is_pause_repeating;
    controls->pause = event;
    controls->pause_time += gap;
    return follows;
}

// In a window that is too small, and with the queue full, only the ways out work.
void controls_add(TtyEvent event) {
    Action action = action_of(event);
    if (may_be_repeated_pause(event, action)) {
        return;
    }
    if (controls->count == QUEUE_LENGTH || (!screen_fits() && event.type != TTY_RELEASE)) {
        if (event.type == TTY_PRESS && (action == ACTION_QUIT || action == ACTION_BACK)) {
            take_command(&(Input){0}, action);
        }
    } else if (!is_redundant(event, action)) {
        *queued(controls->count++) = event;
    }
}

// Only a person alone has keys that glide.
static uint8_t arrows_to_target(void) {
    Box target;
    if (shell.view.mode->control != CONTROL_HOLD ||
        option_value(TERMINAL_PADDLE_KEYS) != PADDLE_KEYS_GLIDE ||
        !viewport_locate(LOCATE_TARGET, &target)) {
        return 0;
    }
    target = box_centered(target, 0, 0);
    return shell_pad_towards(keyboard_seat_of(0), (int16_t)target.x, (int16_t)target.y);
}

Input controls_next_frame(void) {
    Input input = {0};
    if (controls->is_pause_in_doubt && time_now() - controls->pause_time >= LONGEST_REPEAT_GAP) {
        accept_doubtful_pause();
    }
    while (controls->typing[0] == '\0' && controls->count > 0 && take(&input, *queued(0))) {
        controls->first = (uint16_t)((controls->first + 1) % QUEUE_LENGTH);
        controls->count--;
    }
    if (controls->typing[0] != '\0') {
        input.typed = controls->typing[0];
        memmove(controls->typing, controls->typing + 1, sizeof controls->typing - 1);
    }
    if (!is_in_play()) {
        controls_release();
        return input;
    }
    for (uint8_t pad = 0; pad < MAX_SEATS; pad++) {
        input.held[pad] |=
            held_next_frame(&controls->held[pad], arrows_to_target()) & shell.view.mode->buttons;
    }
    if (shell.view.mode->control == CONTROL_HOLD) {
        mouse_lead(&input);
    }
    return input;
}

bool controls_are_idle(void) {
    return controls->count == 0 && controls->typing[0] == '\0';
}
