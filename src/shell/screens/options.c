// Everything that can be set: for the chosen mode, and then for this machine.
#include "shell/choices.h"
#include "shell/screens/screens.h"

static void write_players(void) {
    const Mode *mode = shell.chosen.setup.mode;
    if (mode->min_seats < mode->max_seats && mode->min_seats < MAX_SEATS) {
        menu_choice(&seat_count_choice, 0);
    }
    // A campaign brings its own rivals.
    uint8_t seats = IS_CAMPAIGN(mode) ? 1 : setup_seats(&shell.chosen.setup);
    for (uint8_t seat = 0; mode->policy != NULL && seat < seats; seat++) {
        menu_choice(&player_choice, seat);
    }
}

static void write_rules(void) {
    const Mode *mode = shell.chosen.setup.mode;
    if (mode->takes_level && !IS_CAMPAIGN(mode)) {
        menu_choice(&field_choice, 0);
    }
    if (mode->size_count > 0 && shell.chosen.setup.level == NULL) {
        menu_choice(&size_choice, 0);
    }
    for (uint8_t i = IS_CAMPAIGN(mode) ? 1 : 0; i < mode->option_count; i++) {
        menu_choice(&option_choice, i);
    }
    menu_choice(&seed_choice, 0);
}

static void write_menu(void) {
    menu_line(LINE_HEADING, "Options");
    write_players();
    if (!shell.chosen.setup.mode->is_daily) {
        write_rules();
    }
    for (uint8_t i = 0; i < shell.port->option_count; i++) {
        menu_choice(&port_option_choice, i);
    }
    menu_button("Back", title_choose, 0);
}

static bool press(uint8_t pressed, char typed) {
    (void)typed;
    if (pressed & PAD_START) {
        play_chosen(0);
    }
    return pressed & PAD_START;
}

void options_choose(uint8_t index) {
    static const Screen screen = {
        .scene = SCENE_PAGE, .write = write_menu, .back = title_open, .press = press};
    (void)index;
    screen_show(&screen);
}
