// # A screen
//
// The shell is always on one screen. Each is a file under `screens/`, and
// gives the shell one of these.
#ifndef SHELL_SCREEN_H
#define SHELL_SCREEN_H

#include "shell/state.h"

typedef struct Screen {
    uint8_t scene;
    bool is_live; // it is written again when another window changes the store, and at midnight
    bool lists_replays; // and so the viewer leads back to it

    // Any of these may be NULL.
    void (*write)(void); // adds its lines, with `menu.h`
    void (*back)(void);  // for B

    // `frame` takes the place of `screen_menu_frame`, and `quiet_frames` then
    // answers for `shell_quiet_frames`; without it, such a screen never sleeps.
    void (*frame)(const Input *input);
    uint16_t (*quiet_frames)(void);
    bool (*press)(uint8_t pressed, char typed); // sees a menu's input first; true if it took it
    void (*idle)(void);                         // nothing has been pressed for fifteen seconds
    void (*pause)(void);                        // for `shell_pause`
    void (*leave)(void);
} Screen;

// Leaves the current screen, even if it is the same, and writes the new one. `screen_overlay` is
// for one that stands over the same picture, and so is worth no fade.
void screen_show(const Screen *screen);
void screen_overlay(const Screen *screen);

// Leaves it early, for the next one's sake: a match must be saved before another takes its place.
void screen_leave(void);

// Writes the lines again, and keeps the cursor.
void screen_rewrite(void);

// One frame of a menu. Settings that have changed are saved a moment later, or when it is left.
void screen_menu_frame(const Input *input);
void screen_press(uint8_t pressed, char typed); // with neither, the cursor has been moved
uint16_t screen_menu_quiet_frames(void);
void screen_postpone_idle(void);

// A key that is still down when a match ends goes on repeating, and would type initials or choose
// from the menu that comes next. The first of these is for each frame of a match's ending. The
// second takes those keys out of a menu's input, until they have been let go.
void stale_keys_note(uint8_t buttons, char typed);
void stale_keys_remove(uint8_t *pressed, char *typed);

#endif
