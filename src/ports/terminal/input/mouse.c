#include "ports/terminal/draw/draw.h"
#include "ports/terminal/input/input.h"
#include "ports/terminal/tty/tty.h"
#include "shell/shell.h"

#define DOUBLE_CLICK_TIME (300 * MILLISECOND)

static Mouse *const mouse = &terminal.mouse;

// With several people, the mouse is beside the arrow keys.
enum { MOUSE_SET = 1 };

// A click to one side of the way ahead turns to that side.
static uint8_t turn_towards(Point point) {
    Box head;
    if (shell.view.mode->heading == NULL || !viewport_locate(keyboard_seat_of(MOUSE_SET), &head)) {
        return 0;
    }
    if (shell.view.mode->heading(shell.view.state, keyboard_seat_of(MOUSE_SET)) &
        (PAD_UP | PAD_DOWN)) {
        return point.x < head.x ? PAD_LEFT : point.x > head.x ? PAD_RIGHT : 0;
    }
    return point.y < head.y ? PAD_UP : point.y > head.y ? PAD_DOWN : 0;
}

static void take_in_play(TtyEvent event, Input *input) {
    uint8_t pad = keyboard_pad_of(MOUSE_SET);
    if (shell.view.mode->control == CONTROL_HOLD) {
        mouse->leads = mouse->is_in_use || option_value(TERMINAL_MOUSE);
        uint8_t button = event.type == TTY_MOUSE_DOWN ? PAD_A & shell.view.mode->buttons : 0;
        input->pressed[pad] |= button;
        input->held[pad] |= button;
    } else if (event.type == TTY_MOUSE_DOWN) {
        input->pressed[pad] |= turn_towards(viewport_unit_at(event.x, event.y));
    }
}

static Action click_line(Target target, Input *input) {
    uint8_t style = shell.view.lines[target.index].style;
    if (style == LINE_SHARE || style == LINE_LINK) {
        return ACTION_COPY;
    }
    shell_point_at(target.index);
    if (shell.view.cursor == target.index && style == LINE_CHOICE && target.kind != TARGET_LINE) {
        input->pressed[0] = target.kind == TARGET_PREVIOUS ? PAD_LEFT : PAD_RIGHT;
    } else if (shell.view.cursor == target.index && style == LINE_BUTTON) {
        mouse->has_just_chosen = true;
        mouse->chose_at = time_now();
        shell_choose(target.index);
    }
    return ACTION_NONE;
}

Action mouse_take(TtyEvent event, Input *input) {
    Target target = targets_at(event.x, event.y);
    bool is_on_line = target.kind != TARGET_NONE && target.kind != TARGET_ACTION &&
                      target.index < shell.view.line_count;
    // The second click of a double click must not land on the next screen.
    mouse->has_just_chosen &= event.x == mouse->x && event.y == mouse->y &&
                              time_now() < mouse->chose_at + DOUBLE_CLICK_TIME;
    bool is_click = event.type == TTY_MOUSE_DOWN && !mouse->has_just_chosen;
    mouse->x = event.x;
    mouse->y = event.y;
    mouse->is_in_use |= is_click || event.type == TTY_MOUSE_DRAG;
    if (is_click && target.kind == TARGET_ACTION) {
        return target.index;
    }
    if (event.type == TTY_MOUSE_BACK || (is_click && shell.view.activity == ACTIVITY_DEMO)) {
        bool is_running =
            shell.view.activity == ACTIVITY_PLAYING || shell.view.activity == ACTIVITY_WATCHING;
        return is_running ? ACTION_PAUSE : ACTION_BACK;
    }
    if (shell.view.activity == ACTIVITY_PLAYING) {
        take_in_play(event, input);
    } else if (event.type == TTY_MOUSE_WHEEL) {
        input->pressed[0] = event.key == KEY_ARROW_UP ? PAD_UP : PAD_DOWN;
    } else if (is_on_line && is_click) {
        return click_line(target, input);
    } else if (is_on_line && event.type == TTY_MOUSE_MOVE && target.index != shell.view.cursor &&
               shell.view.activity != ACTIVITY_TYPING) {
        shell_point_at(target.index);
    }
    return ACTION_NONE;
}

void mouse_lead(Input *input) {
    if (mouse->leads) {
        Point point = viewport_unit_at(mouse->x, mouse->y);
        input->held[keyboard_pad_of(MOUSE_SET)] |=
            shell_pad_towards(keyboard_seat_of(MOUSE_SET), point.x, point.y);
    }
}

void mouse_let_go(void) {
    mouse->is_in_use = false;
    mouse->leads = false;
}

void mouse_track(void) {
    bool wants_motion =
        shell.view.line_count > 0 || mouse->is_in_use || option_value(TERMINAL_MOUSE);
    tty_track_mouse(wants_motion ? MOUSE_MOTION : MOUSE_BUTTONS);
}
