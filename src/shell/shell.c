// # The shell
//
// The shell is always on one screen. Each frame it hands the input to that screen and returns; it
// never waits, so it runs as well from a Game Boy's VBlank as from a browser's animation frame.
//
// This file leads from screen to screen. `pages.c` says what each one reads, `choices.c` holds the
// rows that can be changed, `stage.c` runs a game, and `outcome.c` keeps its score.
#include "shell/state.h"

Shell shell;
View shell_view;
Settings shell_settings;

// A held arrow repeats after a third of a second, 15 times a second.
enum { FRAMES_TO_REPEAT = 20, FRAMES_A_REPEAT = 4 };

enum { CHANGED_EVERYTHING = 0xFF & ~CHANGED_SOUND };

// ## From screen to screen
static void keep_settings(void) {
    if (shell.has_unkept_settings) {
        shell.has_unkept_settings = false;
        shell.port->keep_settings();
    }
}

void shell_sound(uint8_t sound) {
    shell_view.sound = sound;
    shell.changed |= CHANGED_SOUND;
}

void shell_rewrite(void) {
    menu_clear();
    pages_write();
    if (menu_item() == ITEM_NONE) {
        shell_view.cursor = NO_CURSOR;
        menu_move(1);
    }
}

static uint8_t scene_of(uint8_t screen) {
    if (screen < SCREEN_HOME) {
        return SCENE_PLAY;
    }
    return screen == SCREEN_HOME ? SCENE_HOME : screen == SCREEN_TITLE ? SCENE_TITLE : SCENE_PAGE;
}

// The initials and the result stand over the game that they belong to. Every other screen is new.
void shell_enter(uint8_t screen) {
    if (screen >= SCREEN_HOME) {
        stage_stop();
        shell_view.game = shell.chosen.game;
        shell_view.mode = shell.chosen.mode;
    }
    if (screen != SCREEN_INITIALS && screen != SCREEN_RESULT) {
        shell.changed |= CHANGED_EVERYTHING;
    }
    keep_settings();
    shell.screen = screen;
    shell.idle_frames = 0;
    shell_view.scene = scene_of(screen);
    shell_view.cursor = screen == SCREEN_HOME ? shell.game_index : NO_CURSOR;
    shell_rewrite();
}

void shell_back(void) {
    if (shell.screen == SCREEN_DEMO) {
        shell_enter(shell.screen_after_demo);
    } else if (shell.screen != SCREEN_HOME && shell.screen != SCREEN_TITLE) {
        shell_enter(SCREEN_TITLE);
    } else if (shell.screen == SCREEN_TITLE && games[1] != NULL) {
        shell_enter(SCREEN_HOME);
    }
}

void shell_notice(const char *heading, const char *text) {
    shell_enter(SCREEN_NOTICE);
    menu_add(LINE_HEADING, heading, ITEM_NONE);
    menu_add_paragraphs(text);
    menu_add(LINE_BUTTON, "Back", ITEM_TO(SCREEN_TITLE));
    menu_move(1);
}

bool shell_shows_notice(void) {
    return shell.screen == SCREEN_NOTICE;
}

// Leaving it leads to the title of its own game.
void shell_drive(const Setup *setup, const Driver *driver) {
    if (shell.chosen.game != setup->game) {
        choices_select_game(game_index_of(setup->game));
    }
    stage_start(setup, driver, SCREEN_GAME);
}

// ## Buttons in a menu
static void choose(uint8_t item) {
    uint8_t index = item & ITEM_INDEX;
    Setup setup;
    setup = shell.chosen;
    (void)setup_settle(&setup);
    shell_sound(SOUND_CHOOSE);
    switch (item & ITEM_KIND) {
    case ITEM_PLAY:
        stage_start_chosen();
        break;
    case ITEM_RESUME:
        shell.owes_start = true;
        break;
    case ITEM_SCREEN:
        shell_enter(SCREEN_HOME + index);
        break;
    case ITEM_GAME:
        choices_select_game(index);
        shell_enter(SCREEN_TITLE);
        break;
    case ITEM_ACTION:
        shell.port->act(index, &setup);
        break;
    case ITEM_WATCH:
        shell.port->watch(&setup, index);
        break;
    default:
        break;
    }
}

static void move_cursor(int8_t direction) {
    menu_move(direction);
    shell_sound(SOUND_MOVE);
    if (shell.screen == SCREEN_HOME) {
        choices_select_game(shell_view.cursor);
        shell_enter(SCREEN_HOME);
    }
}

void shell_press(uint8_t pressed) {
    uint8_t item = menu_item();
    shell.typed_number = 0;
    if (pressed & (PAD_UP | PAD_DOWN)) {
        move_cursor(pressed & PAD_UP ? -1 : 1);
    } else if (item >= ITEM_FIRST_CHOICE && (pressed & (PAD_LEFT | PAD_RIGHT | PAD_A))) {
        choices_change(item, pressed & PAD_LEFT ? -1 : 1);
    } else if (pressed & PAD_A) {
        choose(item);
    }
}

static void press_in_menu(uint8_t pressed) {
    bool is_on_title = shell.screen == SCREEN_TITLE;
    if (pressed & PAD_START) {
        bool plays = is_on_title || shell.screen == SCREEN_OPTIONS;
        choose(plays ? ITEM_PLAY : menu_item());
    } else if (pressed & PAD_B) {
        shell_back();
    } else if (is_on_title && (pressed & PAD_SELECT)) {
        choices_switch_classic();
    } else {
        shell_press(pressed);
    }
}

static uint8_t repeat_arrows(uint8_t pressed, uint8_t held) {
    if (pressed != 0 || !(held & PAD_ARROWS)) {
        shell.held_frames = pressed & PAD_ARROWS ? 1 : 0;
        return pressed;
    }
    // An arrow that has been down since the game does not repeat.
    if (shell.held_frames == 0 || ++shell.held_frames <= FRAMES_TO_REPEAT) {
        return 0;
    }
    shell.held_frames -= FRAMES_A_REPEAT;
    return held & PAD_ARROWS;
}

static void idle(void) {
    if (shell.idle_frames == FRAMES_TO_DEMO) {
        return;
    }
    if (++shell.idle_frames == FRAMES_TO_KEEP) {
        keep_settings();
    } else if (shell.idle_frames == FRAMES_TO_DEMO && shell_view.scene <= SCENE_TITLE) {
        stage_start_demo();
    }
}

static void menu_frame(const Input *input) {
    uint8_t pressed = input->pressed[0] | input->pressed[1];
    pressed = repeat_arrows(pressed, input->held[0] | input->held[1]);
    if (pressed == 0 && input->typed == 0) {
        idle();
        return;
    }
    shell.idle_frames = 0;
    if (shell.screen == SCREEN_INITIALS) {
        outcome_enter_initials(pressed, input->typed);
    } else if (pressed != 0) {
        press_in_menu(pressed);
    } else {
        choices_type(menu_item(), input->typed);
    }
}

// ## One frame
static void hand_over_changes(void) {
    shell_view.changed |= shell.changed;
    shell.changed = 0;
}

void shell_frame(const Input *input) {
    shell_view.changed = 0;
    shell_view.cell_count = 0;
    if (shell.screen <= SCREEN_DEMO) {
        stage_frame(input);
    } else {
        menu_frame(input);
    }
    hand_over_changes();
}

void shell_open(const Port *port) {
    shell.port = port;
    shell.seed_is_fixed = false;
    choices_select_game(0);
    shell_enter(games[1] != NULL ? SCREEN_HOME : SCREEN_TITLE);
    hand_over_changes();
}

void shell_close(void) {
    shell_enter(SCREEN_TITLE);
}
