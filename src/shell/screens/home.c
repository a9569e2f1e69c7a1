// The list of games.
#include "shell/menu.h"
#include "shell/screen.h"
#include "shell/screens/screens.h"
#include "shell/selection.h"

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
    shell.view.cursor = game_index_of(selection.setup.game);
}

// The picture is that of the game at the cursor.
static bool press(uint8_t pressed, char typed) {
    (void)typed;
    if (pressed & (PAD_A | PAD_START)) {
        return false;
    }
    menu_press(pressed);
    if (games[shell.view.cursor] != selection.setup.game) {
        select_game(games[shell.view.cursor]);
        home_open();
    }
    return true;
}

void home_open(void) {
    static const Screen screen = {
        .scene = SCENE_HOME, .write = write_menu, .press = press, .idle = demo_open};
    screen_show(&screen);
}
