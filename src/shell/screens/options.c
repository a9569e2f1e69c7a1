// What can be set for the chosen mode; and on a page of their own, this machine's settings.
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
    bool has_size = mode->size_count > 0 && shell.chosen.setup.level == NULL;
    uint8_t width = mode_option_named(mode, "width");
    uint8_t height = mode_option_named(mode, "height");
    if (has_size) {
        menu_choice(&size_choice, 0);
    }
    if (has_size && size_is_custom()) {
        menu_choice(&option_choice, width);
        menu_choice(&option_choice, height);
    }
    for (uint8_t i = IS_CAMPAIGN(mode) ? 1 : 0; i < mode->option_count; i++) {
        if (mode->size_count == 0 || (i != width && i != height)) {
            menu_choice(&option_choice, i);
        }
    }
    menu_choice(&seed_choice, 0);
}

// ## This machine's
static void write_port_options(void) {
    const Port *port = shell.port;
    for (uint8_t i = 0; i < port->option_count; i++) {
        if (port->offers_option == NULL || port->offers_option(i, shell.chosen.setup.mode)) {
            menu_choice(&port_option_choice, i);
        }
    }
}

static void write_settings(void) {
    menu_line(LINE_HEADING, "Settings");
    write_port_options();
    menu_button("Back", options_choose, 0);
}

static void back_to_options(void) {
    options_choose(0);
}

static void settings_choose(uint8_t index) {
    static const Screen screen = {
        .scene = SCENE_PAGE, .write = write_settings, .back = back_to_options};
    (void)index;
    screen_show(&screen);
}

// ## The screen
static void write_menu(void) {
    menu_line(LINE_HEADING, "Options");
    write_players();
    if (!shell.chosen.setup.mode->is_daily) {
        write_rules();
    }
    if (shell.port->option_count > 1) {
        menu_button("Settings", settings_choose, 0);
    } else {
        write_port_options(); // one is not worth a page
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
