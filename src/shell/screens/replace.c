// Asks before a new game takes the place of a suspended one.
#include "shell/menu.h"
#include "shell/outcome.h"
#include "shell/screen.h"
#include "shell/screens/screens.h"
#include "shell/selection.h"

static void continue_old(uint8_t index) {
    (void)index;
    play_continue(selection.setup.game, selection.setup.mode);
}

static void start_new(uint8_t index) {
    (void)index;
    play_open();
}

static void write_menu(void) {
    menu_line(LINE_HEADING, "Unfinished game");
    menu_paragraphs("A new game replaces it. Its score stays.");
    menu_button("Continue", continue_old, 0);
    menu_button("New game", start_new, 0);
    menu_button("Back", title_choose, 0);
}

void play_choose(uint8_t index) {
    static const Screen screen = {.scene = SCENE_PAGE, .write = write_menu, .back = title_open};
    const Setup *setup = &selection.setup;
    (void)index;
    if (outcome_counts(setup) && shell.port->storage->has_suspended(setup->game, setup->mode)) {
        screen_show(&screen);
    } else {
        play_open();
    }
}
