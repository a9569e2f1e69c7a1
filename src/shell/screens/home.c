// The list of games.
#include "shell/choices.h"
#include "shell/screens/screens.h"

static void choose(uint8_t index) {
    select_game(games[index]);
    title_open();
}

static bool preview(uint8_t index, Setup *setup) {
    setup_for_game(setup, games[index]);
    return true;
}

static void write_menu(void) {
    static const Card card = {choose, preview};
    for (uint8_t i = 0; games[i] != NULL; i++) {
        menu_card(games[i]->title, &card, i);
    }
    unfinished_write_buttons(NULL);
    if (shell.port->server != NULL) {
        shell.port->server->write_button();
    }
    if (shell.view.cursor == NO_CURSOR) {
        shell.view.cursor = game_index_of(shell.chosen.setup.game);
    }
}

// The picture is that of the game at the cursor.
static bool press(uint8_t pressed, char typed) {
    (void)typed;
    if (pressed & (PAD_A | PAD_START)) {
        return false;
    }
    menu_press(pressed);
    uint8_t index;
    if (menu_card_at(shell.view.cursor, &index) != NULL &&
        games[index] != shell.chosen.setup.game) {
        select_game(games[index]);
        home_open();
    }
    return true;
}

void home_open(void) {
    static const Screen screen = {.scene = SCENE_HOME,
                                  .is_live = true,
                                  .write = write_menu,
                                  .press = press,
                                  .idle = demo_open};
    screen_show(&screen);
}
