// How a match ended, and what to do next.
#include "shell/match_view.h"
#include "shell/screens/screens.h"

static Plan *const plan = &shell.plan;
static const Setup *const setup = &shell.match.setup;
static const Standing *const standing = &shell.match.state.standing;

// ## The standing
static void write_winner(uint8_t side) {
    const char *name = setup->names[side];
    if (MAX_SEATS > 2 && setup->mode->has_teams && name != NULL && setup->names[side + 2] != NULL) {
        Text *team = menu_line(LINE_HEADING, name);
        text_add(team, " & ");
        text_add(team, setup->names[side + 2]);
        text_add(team, " win!");
        return;
    }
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
    write_verdict();
    if (setup_sides(setup) > 1) {
        standing_describe(setup, standing, menu_line(LINE_PLAIN, ""));
    }
    if (setup->mode->record_label != NULL) {
        menu_number(setup->mode->record_label, standing->record);
    }
}

// Today's daily game is followed by that of the day that it is now.
static void play_again(uint8_t index) {
    if (setup->mode->is_daily && !plan->is_practice) {
        daily_select_today(&plan->setup);
    }
    play_plan(index);
}

// ## In a campaign
//
// Only a person earns stars.
static uint8_t stars(void) {
    return shell.view.people & 1 ? standing->stars : 0;
}

// Somebody's replay of a locked level is no way into the levels after it.
static bool has_next_level(void) {
    return standing->stars > 0 && level_number(plan) < level_count(plan) &&
           !(plan->is_challenge && plan->is_practice);
}

static void play_next_level(uint8_t index) {
    level_select(plan, level_number(plan) + 1);
    plan->is_practice = plan->is_practice && progress_is_out_of_turn(plan);
    play_plan(index);
}

static void write_level(void) {
    Text *text = menu_line(LINE_PLAIN, "");
    text_add_number(text, level_number(plan));
    text_add(text, ": ");
    text_add(text, level_title(setup));
    if (stars() > 0) {
        menu_add_stars(menu_line(LINE_PLAIN, ""), stars());
    }
    if (has_next_level()) {
        menu_button("Next level", play_next_level, 0);
    } else if (standing->stars > 0 && level_number(plan) > 1 &&
               level_number(plan) == level_count(plan)) {
        menu_line(LINE_PLAIN, "That was the last!");
    }
    menu_button(standing->stars > 0 ? "Play again" : "Try again", play_again, 0);
    menu_button("Levels", levels_choose, 0);
}

// ## In the daily game
static void write_day(void) {
    Table table;
    progress_read(setup, &table);
    uint16_t best = table.count > 0 ? table.scores[0].points : 0;
    uint16_t streak = plan->is_practice ? 0 : daily_streak(setup);
    menu_number("Best", best);
    if (streak > 0) {
        menu_number("Streak", streak);
    }
    Text *text = menu_line(LINE_SHARE, "twobit ");
    text_add(text, setup->game->title);
    text_add_char(text, ' ');
    daily_write_date(setup, text);
    text_add(text, ": best ");
    text_add_number(text, best);
    if (streak > 0) {
        text_add(text, ", streak ");
        text_add_number(text, streak);
    }
}

// ## The screen
static void write_menu(void) {
    const Mode *mode = setup->mode;
    result_write_standing();
    if (shell.keeping.has_failed) {
        menu_line(LINE_PLAIN, "Cannot save scores");
    }
    if (mode->is_daily && shell.view.people != 0) {
        write_day();
    }
    if (IS_CAMPAIGN(mode)) {
        write_level();
    } else {
        menu_button(shell.match.seat_count > 1 ? "Rematch" : "Play again", play_again, 0);
        menu_button("Scores", scores_choose, 0);
    }
    menu_button("Menu", title_choose, 0);
}

void result_open(void) {
    static const Screen screen = {.scene = SCENE_PLAY, .write = write_menu, .back = title_open};
    screen_overlay(&screen);
}
