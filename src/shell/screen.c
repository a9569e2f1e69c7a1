#include "shell/screen.h"

#include "shell/leftovers.h"
#include "shell/menu.h"

// A held arrow repeats after a third of a second, 15 times a second.
enum { FRAMES_TO_REPEAT = 20, FRAMES_A_REPEAT = 4 };

// Left alone, a menu saves its settings after half a second, ends a typed number after one, and
// counts as idle after fifteen.
enum { FRAMES_TO_SAVE = 30, FRAMES_TO_END_NUMBER = 60, FRAMES_TO_IDLE = 900 };

enum { CHANGED_EVERYTHING = 0xFF & ~CHANGED_EVENTS };

void (*screen_frame)(const Input *input);

static const Screen *current;
static uint16_t idle_frames;
static uint8_t held_frames;
static bool has_unsaved_settings;

// ## From screen to screen
void screen_settings_changed(void) {
    has_unsaved_settings = true;
}

static void save_settings(void) {
    if (has_unsaved_settings) {
        has_unsaved_settings = false;
        shell.port->storage->save_settings();
    }
}

static void follow_cursor(void) {
    if (screen_frame == screen_menu_frame) {
        uint8_t count = shell.view.line_count;
        bool is_typing = menu_field_at(shell.view.cursor) != NULL ||
                         (count > 0 && shell.view.lines[count - 1].style == LINE_INITIALS);
        shell.view.activity = is_typing ? ACTIVITY_TYPING : ACTIVITY_MENU;
    }
}

void screen_rewrite(void) {
    menu_clear();
    current->write();
    menu_place_cursor();
    follow_cursor();
}

void screen_leave(void) {
    const Screen *left = current;
    current = NULL;
    if (left != NULL && left->leave != NULL) {
        left->leave();
    }
    save_settings();
}

void screen_overlay(const Screen *screen) {
    screen_leave();
    current = screen;
    screen_frame = screen->frame != NULL ? screen->frame : screen_menu_frame;
    idle_frames = 0;
    held_frames = 0;
    menu_forget_digits();
    shell_set_note("");
    shell.view.scene = screen->scene;
    shell.view.cursor = NO_CURSOR;
    screen_rewrite();
}

void screen_show(const Screen *screen) {
    screen_overlay(screen);
    shell.changes |= CHANGED_EVERYTHING;
}

const Screen *screen_current(void) {
    return current;
}

// ## A menu's frame
static uint8_t repeat_arrows(uint8_t pressed, uint8_t held) {
    if (pressed != 0 || !(held & PAD_ARROWS)) {
        held_frames = pressed & PAD_ARROWS ? 1 : 0;
        return pressed;
    }
    // An arrow that has been down since the last screen does not repeat.
    if (held_frames == 0 || ++held_frames <= FRAMES_TO_REPEAT) {
        return 0;
    }
    held_frames -= FRAMES_A_REPEAT;
    return held & PAD_ARROWS;
}

static void idle(void) {
    if (idle_frames == FRAMES_TO_IDLE) {
        return;
    }
    if (++idle_frames == FRAMES_TO_SAVE) {
        save_settings();
    } else if (idle_frames == FRAMES_TO_END_NUMBER) {
        menu_forget_digits();
    } else if (idle_frames == FRAMES_TO_IDLE && current->idle != NULL) {
        current->idle();
    }
}

// What falls due sooner is not put off.
void screen_postpone_idle(void) {
    if (idle_frames > FRAMES_TO_END_NUMBER) {
        idle_frames = FRAMES_TO_END_NUMBER;
    }
}

void screen_press(uint8_t pressed, char typed) {
    idle_frames = 0;
    if (current->press != NULL && current->press(pressed, typed)) {
        return;
    }
    if (pressed & PAD_B) {
        if (current->back != NULL) {
            current->back();
        }
    } else if (pressed != 0 ? menu_press(pressed & PAD_START ? PAD_A : pressed)
                            : typed != 0 && menu_type(typed)) {
        screen_rewrite();
    }
    follow_cursor();
}

void screen_menu_frame(const Input *input) {
    uint8_t pressed = any_pad(input->pressed);
    char typed = input->typed;
    leftovers_remove(&pressed, &typed);
    pressed = repeat_arrows(pressed, any_pad(input->held));
    if (pressed != 0 || typed != 0) {
        screen_press(pressed, typed);
    } else {
        idle();
    }
}

uint16_t screen_menu_quiet_frames(void) {
    if (leftovers_remain()) {
        return 0;
    }
    uint16_t next = has_unsaved_settings    ? FRAMES_TO_SAVE
                    : menu_has_digits()     ? FRAMES_TO_END_NUMBER
                    : current->idle != NULL ? FRAMES_TO_IDLE
                                            : 0;
    return idle_frames < next ? (uint16_t)(next - 1 - idle_frames) : SHELL_FOREVER;
}
