// The shell's one state, and what its files ask of each other. Ports use `shell.h` instead.
#ifndef SHELL_STATE_H
#define SHELL_STATE_H

#include "core/art.h"
#include "shell/shell.h"

enum {
    SCREEN_GAME, // with the pause menu, when it is paused
    SCREEN_DEMO,
    SCREEN_INITIALS,
    SCREEN_RESULT,
    SCREEN_HOME,
    SCREEN_TITLE,
    SCREEN_OPTIONS,
    SCREEN_SCORES,
    SCREEN_NOTICE,
};

// What a line of a menu stands for: a kind, and for some kinds an index in the low bits.
enum {
    ITEM_NONE = 0x00,

    ITEM_PLAY = 0x08,
    ITEM_RESUME = 0x10,
    ITEM_SCREEN = 0x18, // leads to SCREEN_HOME + index
    ITEM_GAME = 0x20,
    ITEM_ACTION = 0x28,
    ITEM_WATCH = 0x30,

    ITEM_FIRST_CHOICE = 0x38,
    ITEM_MODE = ITEM_FIRST_CHOICE,
    ITEM_PLAYER = 0x40,
    ITEM_OPTION = 0x48,
    ITEM_PORT_OPTION = 0x50,
    ITEM_LEVEL = 0x58,
    ITEM_SEED = 0x60,

    ITEM_INDEX = 0x07,
    ITEM_KIND = 0xF8,
};
#define ITEM_TO(screen) (ITEM_SCREEN + (screen)-SCREEN_HOME)

// Left alone, the menus store their settings after half a second and start a demo after fifteen.
enum { FRAMES_TO_KEEP = 30, FRAMES_TO_DEMO = 900, DEMO_FRAMES = 1800 };

typedef struct {
    uint8_t screen;
    uint8_t changed; // for the view, at the end of this frame or the next
    const Port *port;
    uint16_t idle_frames;

    // The menus.
    uint8_t items[MAX_LINES];
    uint8_t held_frames;
    uint32_t typed_number;
    uint8_t game_index;
    uint8_t modern_mode; // where Select leads from classic
    Setup chosen;        // not yet settled
    bool seed_is_fixed;
    bool has_unkept_settings;

    // The game on screen.
    const Driver *driver;
    bool is_alone;   // whether one person has both pads
    bool owes_start; // a press of Start, for the game's next frame
    uint8_t shown_phase, shown_count;
    uint8_t screen_after_demo;

    // What it leaves behind.
    bool is_recording, owes_outcome, could_not_keep;
    bool is_dialling; // initials are being entered with the arrows
    uint8_t typed_letters;
    uint8_t rank;
    Outcome outcome;

    Play play;
    Brain brains[SIDES];
} Shell;

extern Shell shell;

// shell.c
void shell_enter(uint8_t screen);
void shell_rewrite(void);
void shell_sound(uint8_t sound);
void shell_press(uint8_t pressed);

// menu.c
void menu_clear(void);
Text *menu_add(uint8_t style, const char *label, uint8_t item);
void menu_add_number(const char *label, uint16_t number);
void menu_add_paragraphs(const char *text);
void menu_move(int8_t direction);
uint8_t menu_item(void);

// choices.c
void choices_select_game(uint8_t index);
void choices_switch_classic(void);
void choices_write(uint8_t item);
void choices_change(uint8_t item, int8_t direction);
void choices_type(uint8_t item, char typed);

// pages.c
void pages_write(void);

// stage.c
void stage_start(const Setup *setup, const Driver *driver, uint8_t screen);
void stage_start_chosen(void);
void stage_start_demo(void);
void stage_frame(const Input *input);
void stage_stop(void);

// outcome.c
void outcome_begin(void);
void outcome_judge(void);
void outcome_keep(void);
void outcome_enter_initials(uint8_t pressed, char typed);
bool outcome_is_a_loss(void);

#endif
