#include "shell/screen.h"

#include "shell/menu.h"

// A held arrow repeats after a third of a second, 15 times a second.
enum { FRAMES_TO_REPEAT = 20, FRAMES_A_REPEAT = 4 };

// Left alone, a menu saves its settings after half a second, ends a typed number after one, and
// counts as idle after fifteen.
enum { FRAMES_TO_SAVE = 30, FRAMES_TO_END_NUMBER = 60, FRAMES_TO_IDLE = 900 };
enum { FRAMES_A_POLL = 32 };

enum { CHANGED_EVERYTHING = 0xFF & ~CHANGED_EVENTS };

// A keyboard waits up to two thirds of a second before it repeats a key, and then repeats it faster
// than anyone taps.
enum { FIRST_REPEAT_FRAMES = 40, NEXT_REPEAT_FRAMES = 8 };

static Menu *const menu = &shell.menu;

// ## From screen to screen
static void save_settings(void) {
    if (shell.has_unsaved_settings) {
        shell.has_unsaved_settings = false;
        shell.port->save_settings();
    }
}

static void follow_cursor(void) {
    if (shell.screen->frame == NULL) {
        uint8_t count = shell.view.line_count;
        bool is_typing = menu_field_at(shell.view.cursor) != NULL ||
                         (count > 0 && shell.view.lines[count - 1].style == LINE_INITIALS);
        shell.view.activity = is_typing ? ACTIVITY_TYPING : ACTIVITY_MENU;
    }
}

static uint8_t day_of_month(void) {
    Date today;
    today.day = 0;
    if (shell.port->today != NULL) {
        shell.port->today(&today);
    }
    return (uint8_t)today.day;
}

void screen_rewrite(void) {
    store_refresh();
    menu->day = day_of_month();
    menu_clear();
    if (shell.screen->write != NULL) {
        shell.screen->write();
    }
    menu_place_cursor();
    follow_cursor();
}

void screen_leave(void) {
    const Screen *left = shell.screen;
    shell.screen = NULL;
    if (left != NULL && left->leave != NULL) {
        left->leave();
    }
    save_settings();
}

void screen_overlay(const Screen *screen) {
    screen_leave();
    shell.screen = screen;
    menu->idle_frames = 0;
    menu->held_frames = 0;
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

// ## Stale keys
static void age_stale_keys(void) {
    if (menu->stale_frames > 0 && --menu->stale_frames == 0) {
        menu->stale_buttons = 0;
        menu->stale_character = 0;
    }
}

void stale_keys_note(uint8_t buttons, char typed) {
    age_stale_keys();
    if (buttons != 0 || typed != 0) {
        menu->stale_buttons |= buttons;
        menu->stale_character = typed != 0 ? typed : menu->stale_character;
        menu->stale_frames = FIRST_REPEAT_FRAMES;
    }
}

void stale_keys_remove(uint8_t *pressed, char *typed) {
    age_stale_keys();
    if ((*pressed & menu->stale_buttons) || (*typed != 0 && *typed == menu->stale_character)) {
        *pressed = 0;
        *typed = 0;
        menu->stale_frames = NEXT_REPEAT_FRAMES;
    } else if (*pressed != 0 && menu->stale_buttons == PAD_A) {
        menu->stale_buttons = 0; // the player has seen the new screen
    }
}

// ## A menu's frame
static uint8_t repeat_arrows(uint8_t pressed, uint8_t held) {
    if (pressed != 0 || !(held & PAD_ARROWS)) {
        menu->held_frames = pressed & PAD_ARROWS ? 1 : 0;
        return pressed;
    }
    // An arrow that has been down since the last screen does not repeat.
    if (menu->held_frames == 0 || ++menu->held_frames <= FRAMES_TO_REPEAT) {
        return 0;
    }
    menu->held_frames -= FRAMES_A_REPEAT;
    return held & PAD_ARROWS;
}

static void idle(void) {
    if (shell.screen->is_live && ++menu->poll_frames % FRAMES_A_POLL == 0 &&
        (store_refresh() || day_of_month() != menu->day)) {
        screen_rewrite();
    }
    if (menu->idle_frames == FRAMES_TO_IDLE) {
        return;
    }
    if (++menu->idle_frames == FRAMES_TO_SAVE) {
        save_settings();
    } else if (menu->idle_frames == FRAMES_TO_END_NUMBER) {
        menu_forget_digits();
    } else if (menu->idle_frames == FRAMES_TO_IDLE && shell.screen->idle != NULL) {
        shell.screen->idle();
    }
}

// What falls due sooner is not put off.
void screen_postpone_idle(void) {
    if (menu->idle_frames > FRAMES_TO_END_NUMBER) {
        menu->idle_frames = FRAMES_TO_END_NUMBER;
    }
}

void screen_press(uint8_t pressed, char typed) {
    menu->idle_frames = 0;
    if (shell.screen->press != NULL && shell.screen->press(pressed, typed)) {
        return;
    }
    if (pressed & PAD_B) {
        if (shell.screen->back != NULL) {
            shell.screen->back();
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
    stale_keys_remove(&pressed, &typed);
    pressed = repeat_arrows(pressed, any_pad(input->held));
    if (pressed != 0 || typed != 0) {
        bool was_in_field = menu_field_at(shell.view.cursor) != NULL;
        screen_press(pressed, typed);
        if (pressed == PAD_A && was_in_field && menu_field_at(shell.view.cursor) == NULL) {
            stale_keys_note(PAD_A, 0); // a second Enter was meant for the form's button
        }
    } else {
        idle();
    }
}

uint16_t screen_menu_quiet_frames(void) {
    if (menu->stale_frames > 0) {
        return 0;
    }
    uint16_t next = shell.has_unsaved_settings   ? FRAMES_TO_SAVE
                    : menu_has_digits()          ? FRAMES_TO_END_NUMBER
                    : shell.screen->idle != NULL ? FRAMES_TO_IDLE
                                                 : 0;
    return menu->idle_frames < next ? (uint16_t)(next - 1 - menu->idle_frames) : SHELL_FOREVER;
}
