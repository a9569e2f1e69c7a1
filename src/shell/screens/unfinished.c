// Continue, and a cartridge's question before it drops one.
#include "shell/outcome.h"
#include "shell/screens/screens.h"
#include "shell/shell.h"

// ## Continue
//
// A button holds the id of the game that it showed, whatever has been stored since.
static void continue_game(uint8_t index) {
    shell_continue(shell.screens.ids[index]);
}

void unfinished_write_buttons(const Game *game) {
    Unfinished latest;
    if (!store_latest(game, shell.chosen.setup.mode, &latest)) {
        return;
    }
    shell.screens.ids[0] = latest.id;
    Text *text = menu_button("Continue", continue_game, 0);
    if (game == NULL || latest.mode != shell.chosen.setup.mode) {
        text_add_char(text, ' ');
        text_add(text, game == NULL ? latest.game->title : mode_title(latest.mode));
    }
    if (game == NULL) {
        menu_button("Unfinished games", shell.port->list_unfinished, 0);
    }
}

// ## Before a new game takes the place of one
static void start_new(uint8_t index) {
    (void)index;
    play_open();
}

static void write_question(void) {
    Unfinished replaced;
    store_would_replace(shell.plan.setup.mode, &replaced);
    shell.screens.ids[0] = replaced.id;
    menu_line(LINE_HEADING, "Unfinished game");
    menu_paragraphs(replaced.about.chars);
    text_add(menu_line(LINE_PLAIN, "Score\t"), replaced.score.chars);
    menu_paragraphs("A new game replaces it. Its score stays.");
    menu_button("Continue", continue_game, 0);
    menu_button("New game", start_new, 0);
    menu_button("Back", title_choose, 0);
}

void play_plan(uint8_t index) {
    static const Screen question = {
        .scene = SCENE_PAGE, .write = write_question, .back = title_open};
    Unfinished replaced;
    if (outcome_counts(&shell.plan) && store_would_replace(shell.plan.setup.mode, &replaced)) {
        screen_show(&question);
    } else {
        start_new(index);
    }
}

void play_again(uint8_t index) {
    if (shell.plan.setup.mode->is_daily && !shell.plan.is_practice) {
        daily_select_today(&shell.plan.setup);
    }
    play_plan(index);
}

void play_chosen(uint8_t index) {
    if (shell.chosen.setup.mode->is_daily) {
        daily_select_today(&shell.chosen.setup);
    }
    shell.plan = shell.chosen;
    play_plan(index);
}
