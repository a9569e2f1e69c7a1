// What each of the shell's screens reads.
#include "shell/state.h"

static void add_heading(const char *heading) {
    menu_add(LINE_HEADING, heading, ITEM_NONE);
}

static void add_button(const char *label, uint8_t item) {
    menu_add(LINE_BUTTON, label, item);
}

static void add_pair(Text *text, uint16_t first, uint16_t second) {
    text_add_number(text, first);
    text_add(text, " - ");
    text_add_number(text, second);
}

static bool has_rivals(const Mode *mode) {
    return mode->sides == SIDES && mode->think != NULL;
}

static bool has_scores(const Mode *mode) {
    return mode->record_label != NULL || has_rivals(mode);
}

// ## Before a game
static void write_home(void) {
    for (uint8_t i = 0; games[i] != NULL; i++) {
        add_button(games[i]->title, ITEM_GAME + i);
    }
}

// The two rows that matter most are right on the title screen.
static void write_title(void) {
    const Mode *mode = shell.chosen.mode;
    add_button("Play", ITEM_PLAY);
    if (shell.chosen.game->mode_count > 1) {
        choices_write(ITEM_MODE);
    }
    uint8_t room = 2;
    if (has_rivals(mode)) {
        choices_write(ITEM_PLAYER + 1);
        room--;
    }
    for (uint8_t i = 0; i < room && i < mode->option_count; i++) {
        choices_write(ITEM_OPTION + i);
    }
    add_button("Options", ITEM_TO(SCREEN_OPTIONS));
    if (has_scores(mode)) {
        add_button("Scores", ITEM_TO(SCREEN_SCORES));
    }
    for (uint8_t i = 0; i < shell.port->action_count; i++) {
        add_button(shell.port->actions[i], ITEM_ACTION + i);
    }
}

// The longest page: a heading, two players, six options, the field, the seed and five of the port's
// fill every line, and then B is the only way back.
static void write_options(void) {
    const Mode *mode = shell.chosen.mode;
    add_heading("Options");
    for (uint8_t side = 0; mode->think != NULL && side < mode->sides; side++) {
        choices_write(ITEM_PLAYER + side);
    }
    if (mode->takes_level) {
        choices_write(ITEM_LEVEL);
    }
    for (uint8_t i = 0; i < mode->option_count; i++) {
        choices_write(ITEM_OPTION + i);
    }
    choices_write(ITEM_SEED);
    for (uint8_t i = 0; i < shell.port->option_count; i++) {
        choices_write(ITEM_PORT_OPTION + i);
    }
    if (shell_view.line_count < MAX_LINES) {
        add_button("Back", ITEM_TO(SCREEN_TITLE));
    }
}

// ## High scores
static void write_table(const Setup *setup) {
    Table table;
    shell.port->read_table(setup, &table);
    if (table.count == 0) {
        menu_add(LINE_PLAIN, "None yet", ITEM_NONE);
    }
    bool can_watch = shell.port->watch != NULL;
    for (uint8_t rank = 0; rank < table.count; rank++) {
        const Score *score = &table.scores[rank];
        Text *text = can_watch ? menu_add(LINE_BUTTON, "", ITEM_WATCH + rank)
                               : menu_add(LINE_PLAIN, "", ITEM_NONE);
        text_add_number(text, rank + 1);
        text_add(text, ". ");
        text_add(text, score->initials);
        text_add_char(text, '\t');
        text_add_number(text, score->points);
    }
}

static void write_records(Setup *setup) {
    add_heading("Won - lost");
    setup->players[0] = PLAYER_HUMAN;
    for (uint8_t rival = PLAYER_EASY; rival <= PLAYER_EXPERT; rival++) {
        Table table;
        setup->players[1] = rival;
        shell.port->read_table(setup, &table);
        Text *text = menu_add(LINE_PLAIN, player_words[rival], ITEM_NONE);
        text_add_char(text, '\t');
        add_pair(text, table.wins, table.losses);
    }
}

// The scores are those of the options that are chosen now.
static void write_scores(void) {
    Setup setup;
    setup = shell.chosen;
    (void)setup_settle(&setup);
    const Mode *mode = setup.mode;
    if (mode->record_label != NULL) {
        add_heading(has_rivals(mode) ? mode->record_label : "High scores");
        if (has_rivals(mode)) {
            choices_write(ITEM_PLAYER + 1);
        }
        write_table(&setup);
    }
    if (has_rivals(mode)) {
        write_records(&setup);
    }
    add_button("Back", ITEM_TO(SCREEN_TITLE));
}

// ## Over a game
static const char *verdict(void) {
    uint8_t result = shell.play.state.standing.result;
    if (result == RESULT_LOST) {
        return "Game over";
    }
    if (result == RESULT_DRAW) {
        return "A draw";
    }
    if (outcome_is_a_loss()) {
        return "You lose";
    }
    if (shell.is_alone) {
        return "You win!";
    }
    return result == RESULT_P2 ? "Player 2 wins!" : "Player 1 wins!";
}

static void write_standing(void) {
    const Mode *mode = shell.play.setup.mode;
    const Standing *standing = &shell.play.state.standing;
    add_heading(verdict());
    if (mode->sides == SIDES) {
        add_pair(menu_add(LINE_PLAIN, "", ITEM_NONE), standing->score[0], standing->score[1]);
    }
    if (mode->record_label != NULL) {
        menu_add_number(mode->record_label, standing->record);
    }
}

static void write_initials(void) {
    write_standing();
    menu_add(LINE_PLAIN, shell.rank == 0 ? "A new record!" : "A high score!", ITEM_NONE);
    menu_add(LINE_PLAIN, "Your initials:", ITEM_NONE);
    menu_add(LINE_INITIALS, shell.outcome.score.initials, ITEM_NONE);
}

// In a driven game the rematch is a press of Start, so that the other machine hears of it.
static void write_result(void) {
    const Mode *mode = shell.play.setup.mode;
    write_standing();
    if (shell.could_not_keep) {
        menu_add(LINE_PLAIN, "Cannot save scores", ITEM_NONE);
    }
    add_button(mode->sides == SIDES ? "Rematch" : "Play again",
               shell.driver != NULL ? ITEM_RESUME : ITEM_PLAY);
    if (shell.driver == NULL && has_scores(mode)) {
        add_button("Scores", ITEM_TO(SCREEN_SCORES));
    }
    add_button("Menu", ITEM_TO(SCREEN_TITLE));
}

static void write_game(void) {
    if (shell.driver != NULL && !shell.driver->has_menus) {
        return;
    }
    if (shell.play.phase == PLAY_OVER) {
        write_result();
    } else if (shell.play.phase == PLAY_PAUSED) {
        add_heading("Paused");
        add_button("Resume", ITEM_RESUME);
        add_button("Menu", ITEM_TO(SCREEN_TITLE));
    }
}

void pages_write(void) {
    switch (shell.screen) {
    case SCREEN_GAME:
    case SCREEN_RESULT:
        write_game();
        break;
    case SCREEN_INITIALS:
        write_initials();
        break;
    case SCREEN_HOME:
        write_home();
        break;
    case SCREEN_TITLE:
        write_title();
        break;
    case SCREEN_OPTIONS:
        write_options();
        break;
    case SCREEN_SCORES:
        write_scores();
        break;
    default:
        break;
    }
}
