// How a match ended, and what to do next.
#include "shell/match_view.h"
#include "shell/menu.h"
#include "shell/outcome.h"
#include "shell/progress.h"
#include "shell/screens/screens.h"
#include "shell/selection.h"

static const Setup *const setup = &shell.match.setup;
static const Standing *const standing = &shell.match.state.standing;

// ## The standing
static void write_winner(uint8_t side) {
    const char *name = setup->names[side];
    bool is_named = name != NULL && !setup->mode->has_teams;
    Text *text = menu_line(LINE_HEADING, is_named                 ? name
                                         : setup->mode->has_teams ? "Team "
                                                                  : "Player ");
    if (!is_named) {
        text_add_number(text, side + 1);
    }
    text_add(text, " wins!");
}

static void write_verdict(void) {
    uint8_t people = shell.view.people;
    bool is_alone = people != 0 && (people & (people - 1)) == 0;
    uint8_t winner = result_winner(standing->result);
    if (standing->result == RESULT_LOST) {
        menu_line(LINE_HEADING, "Game over");
    } else if (standing->result == RESULT_DRAW) {
        menu_line(LINE_HEADING, "A draw");
    } else if (is_alone && !match_view_is_lost()) {
        menu_line(LINE_HEADING, "You win!");
    } else if (is_alone && setup_sides(setup) == 2) {
        menu_line(LINE_HEADING, "You lose");
    } else {
        write_winner(winner != NO_SEAT ? winner : 0);
    }
}

void result_write_standing(void) {
    uint8_t sides = setup_sides(setup);
    write_verdict();
    if (sides > 1) {
        Text *text = menu_line(LINE_PLAIN, "");
        for (uint8_t side = 0; side < sides; side++) {
            text_add(text, side > 0 ? " - " : "");
            text_add_number(text, standing->score[side]);
        }
    }
    if (setup->mode->record_label != NULL) {
        menu_number(setup->mode->record_label, standing->record);
    }
}

// ## In a campaign
static bool has_next_level(void) {
    return standing->stars > 0 && level_number(&selection.setup, selection.campaign) <
                                      level_count(&selection.setup, selection.campaign);
}

static void play_next_level(uint8_t index) {
    uint8_t number = level_number(&selection.setup, selection.campaign);
    level_select(&selection.setup, selection.campaign, number + 1);
    play_choose(index);
}

static void write_level(void) {
    Text *text = menu_line(LINE_PLAIN, "");
    text_add_number(text, level_number(&selection.setup, selection.campaign));
    text_add(text, ": ");
    text_add(text, level_title(setup));
    if (standing->stars > 0) {
        menu_add_stars(menu_line(LINE_PLAIN, ""), standing->stars);
    }
    if (has_next_level()) {
        menu_button("Next level", play_next_level, 0);
    } else if (standing->stars > 0 && level_count(&selection.setup, selection.campaign) > 1) {
        menu_line(LINE_PLAIN, "That was the last!");
    }
    menu_button(standing->stars > 0 ? "Play again" : "Try again", play_choose, 0);
    menu_button("Levels", levels_choose, 0);
}

// After a level is won, Play on the title screen goes on from the furthest.
static void leave_for_title(void) {
    Setup *chosen = &selection.setup;
    if (IS_CAMPAIGN(chosen->mode) && standing->stars > 0) {
        level_select(chosen, selection.campaign, level_furthest(chosen, selection.campaign));
    }
    title_open();
}

static void choose_menu(uint8_t index) {
    (void)index;
    leave_for_title();
}

// ## In the daily game
static void write_day(void) {
    Table table;
    progress_read(setup, &table);
    uint16_t best = table.count > 0 ? table.scores[0].points : 0;
    uint16_t streak = daily_streak(setup);
    menu_number("Best", best);
    menu_number("Streak", streak);
    Text *text = menu_line(LINE_SHARE, "twobit ");
    text_add(text, setup->game->title);
    text_add_char(text, ' ');
    daily_write_date(setup, text);
    text_add(text, ": best ");
    text_add_number(text, best);
    text_add(text, ", streak ");
    text_add_number(text, streak);
}

// ## The screen
static void write_menu(void) {
    const Mode *mode = setup->mode;
    result_write_standing();
    if (outcome_has_failed()) {
        menu_line(LINE_PLAIN, "Cannot save scores");
    }
    if (mode->is_daily && shell.view.people != 0) {
        write_day();
    }
    if (IS_CAMPAIGN(mode)) {
        write_level();
    } else {
        menu_button(shell.match.seat_count > 1 ? "Rematch" : "Play again", play_choose, 0);
        menu_button("Scores", scores_choose, 0);
    }
    menu_button("Menu", choose_menu, 0);
}

void result_open(void) {
    static const Screen screen = {
        .scene = SCENE_PLAY, .write = write_menu, .back = leave_for_title};
    screen_overlay(&screen);
}
