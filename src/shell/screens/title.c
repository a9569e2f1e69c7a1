// A game's title screen, with the two rows that matter most.
#include "shell/medals.h"
#include "shell/screens/screens.h"

enum { MAIN_ROWS = 2 };

static Setup *const chosen = &shell.chosen.setup;

// ## The mode's rows
static void choose_level(uint8_t index) {
    shell.plan = shell.chosen;
    levels_choose(index);
}

static void write_level(void) {
    if (has_worlds(OF_CHOSEN)) {
        menu_choice(&world_choice, OF_CHOSEN);
    }
    Text *text = menu_button("Level ", choose_level, 0);
    text_add_number(text, level_number(&shell.chosen));
    text_add_char(text, '\t');
    text_add(text, level_title(chosen));
}

static void write_day(void) {
    Table table;
    progress_read(chosen, &table);
    daily_write_date(chosen, menu_line(LINE_PLAIN, "Today\t"));
    Text *text = menu_line(LINE_PLAIN, "Best ");
    text_add_number(text, table.count > 0 ? table.scores[0].points : 0);
    text_add(text, "\tStreak ");
    text_add_number(text, daily_streak(chosen));
    medals_describe(chosen, menu_line(LINE_PLAIN, ""));
}

static void write_main_choices(void) {
    const Mode *mode = chosen->mode;
    uint8_t end = shell.view.line_count + MAIN_ROWS;
    if (mode->min_seats < mode->max_seats && mode->min_seats < MAX_SEATS) {
        menu_choice(&seat_count_choice, 0);
    }
    if (setup_seats(chosen) > 1 && mode->policy != NULL) {
        menu_choice(&player_choice, 1);
    }
    if (shell.view.line_count < end && (chosen->level != NULL || mode->size_count > 0)) {
        menu_choice(chosen->level != NULL ? &field_choice : &size_choice, 0);
    }
    for (uint8_t i = 0; shell.view.line_count < end && i < mode->option_count; i++) {
        menu_choice(&option_choice, i);
    }
}

// ## Who has each seat
static void add_player(uint8_t seat, Text *text) {
    const Mode *mode = chosen->mode;
    if (seat == 1 && mode->rival_name != NULL) {
        text_add(text, mode->rival_name((uint8_t)chosen->values[0]));
    } else if (chosen->players[seat] != PLAYER_HUMAN) {
        text_add(text, player_words[chosen->players[seat]]);
    } else if (mode->rival_name != NULL || setup_seats_of(chosen, PLAYER_HUMAN) == 1 << seat) {
        text_add(text, seat == 0 ? "You" : "you");
    } else {
        text_add_char(text, 'P');
        text_add_number(text, seat + 1);
    }
}

static void write_seats(void) {
    uint8_t sides = setup_sides(chosen);
    if (setup_seats(chosen) == 1) {
        if (chosen->players[0] != PLAYER_HUMAN) {
            add_player(0, menu_line(LINE_PLAIN, "Played by "));
        }
        return;
    }
    Text *text = menu_line(LINE_PLAIN, "");
    for (uint8_t side = 0; side < sides; side++) {
        text_add(text, side > 0 ? " vs " : "");
        add_player(side, text);
        if (chosen->mode->has_teams) {
            text_add(text, " & ");
            add_player(side + sides, text);
        }
    }
}

// ## The screen
static void act(uint8_t index) {
    Setup setup;
    setup = *chosen;
    (void)setup_validate(&setup);
    setup.seed = shell.chosen.seed_is_fixed ? setup.seed : 0;
    shell.port->actions[index].act(&setup);
}

static void write_menu(void) {
    const Mode *mode = chosen->mode;
    shell.view.game = chosen->game;
    shell.view.mode = mode;
    shell_set_note(mode->summary != NULL ? mode->summary : "");
    progress_catch_up(&shell.chosen);
    unfinished_write_buttons(chosen->game);
    menu_button("Play", play_chosen, 0);
    if (chosen->game->mode_count > 1) {
        menu_choice(&mode_choice, 0);
    }
    if (IS_CAMPAIGN(mode)) {
        write_level();
    } else if (mode->is_daily) {
        write_day();
    } else {
        write_main_choices();
    }
    write_seats();
    if (shell.port->server != NULL) {
        shell.port->server->write_button();
    }
    menu_button("Options", options_choose, 0);
    menu_button("Scores", scores_choose, OF_CHOSEN);
    Unfinished latest;
    if (shell.port->list_unfinished != NULL && store_latest(NULL, NULL, &latest)) {
        menu_button("Unfinished games", shell.port->list_unfinished, 0);
    }
    for (uint8_t i = 0; i < shell.port->action_count; i++) {
        menu_button(shell.port->actions[i].label, act, i);
    }
    if (shell.view.cursor == NO_CURSOR) {
        shell.menu.pointed = shell.screens.title_item;
    }
}

// Back from a page, the cursor is on the line that led there.
static void leave(void) {
    if (menu_takes_cursor(shell.view.cursor)) {
        shell.screens.title_item = shell.menu.items[shell.view.cursor];
    }
}

static void switch_classic(void) {
    const Game *game = chosen->game;
    uint8_t classic = game->mode_count - 1;
    uint8_t index = mode_index_of(game, chosen->mode);
    if (index != classic) {
        shell.screens.modern_mode = index;
    }
    choose_mode(game->modes[index != classic ? classic : shell.screens.modern_mode]);
    shell_sound(SOUND_MOVE);
    screen_rewrite();
}

static bool press(uint8_t pressed, char typed) {
    (void)typed;
    if (pressed & PAD_START) {
        shell_sound(SOUND_CHOOSE);
        play_chosen(0);
    } else if (pressed & PAD_SELECT) {
        switch_classic();
    }
    return pressed & (PAD_START | PAD_SELECT);
}

static void back(void) {
    if (games[1] != NULL) {
        home_open();
    }
}

void title_open(void) {
    static const Screen screen = {.scene = SCENE_TITLE,
                                  .is_live = true,
                                  .write = write_menu,
                                  .back = back,
                                  .press = press,
                                  .idle = demo_open,
                                  .leave = leave};
    screen_leave();
    if (shell.view.scene != SCENE_PAGE) {
        shell.screens.title_item.kind = ITEM_NONE;
    }
    screen_show(&screen);
}

void title_choose(uint8_t index) {
    (void)index;
    title_open();
}
