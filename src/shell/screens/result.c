// How a match ended, and what to do next.
#include "base/bytes.h"
#include "shell/match_view.h"
#include "shell/medals.h"
#include "shell/screens/screens.h"
#include "shell/shell.h"

static Plan *const plan = &shell.plan;
static const Setup *const setup = &shell.match.setup;
static const Standing *const standing = &shell.match.state.standing;

// ## The standing
static void write_winner(uint8_t side) {
    const char *name = setup->names[side];
#if MAX_SEATS > 2
    if (setup->mode->has_teams && name != NULL && setup->names[side + 2] != NULL) {
        Text *team = menu_line(LINE_HEADING, name);
        text_add(team, " & ");
        text_add(team, setup->names[side + 2]);
        text_add(team, " win!");
        return;
    }
#endif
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

// After "You win!", the first score is yours.
static void write_sides(void) {
    Standing told;
    told = *standing;
    if (setup_sides(setup) == 2 && (shell.view.people == 2 || shell.view.people == 8)) {
        told.score[0] = standing->score[1];
        told.score[1] = standing->score[0];
    }
    if (setup_sides(setup) > 1) {
        standing_describe(setup, &told, menu_line(LINE_PLAIN, ""));
    }
}

static void write_record(void) {
    if (setup->mode->record_label != NULL) {
        menu_number(setup->mode->record_label, standing->record);
    }
}

void result_write_standing(void) {
    write_verdict();
    write_sides();
    write_record();
}

// Who won: this run, or the one that it was up against.
static void write_comparison(void) {
    uint16_t theirs = shell.view.best;
    if (theirs == 0 || shell.view.people == 0) {
        return;
    }
    Text *text = menu_line(LINE_PLAIN, "");
    if (standing->record == theirs) {
        text_add(text, "A tie at");
    } else if (standing->record > theirs) {
        text_add(text, plan->is_challenge ? "You beat your friend's" : "New best! It was");
    } else {
        text_add(text, plan->is_challenge ? "Your friend wins with" : "The best is");
    }
    text_add_char(text, ' ');
    text_add_number(text, theirs);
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
    plan_end_challenge(plan);
    plan->is_practice = plan->is_practice && progress_is_out_of_turn(plan);
    play_plan(index);
}

static void write_account(void) {
    Account account;
    bytes_clear(&account, sizeof account);
    setup->mode->explain(standing, &account);
    for (uint8_t star = 0; star < MAX_STARS && (shell.view.people & 1); star++) {
        Text *text = menu_line(LINE_PLAIN, account.star_labels[star]);
        text_add(text, account.has_star[star] ? "\t" TEXT_STAR : "\t" TEXT_HOLLOW_STAR);
    }
    for (uint8_t part = 0; part < MAX_SCORE_PARTS && account.part_labels[part] != NULL; part++) {
        Text *text = menu_line(LINE_PLAIN, account.part_labels[part]);
        text_add(text, part > 0 ? "\t+" : "\t");
        text_add_number(text, account.parts[part]);
    }
}

static void write_level_buttons(void) {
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
static uint16_t streak(void) {
    return setup->mode->is_daily && !plan->is_practice ? daily_streak(setup) : 0;
}

static void write_medal(void) {
    uint8_t earned = medals_earned(setup, standing->record);
    Text *text = menu_line(LINE_PLAIN, "Medal\t");
    text_add(text, earned > 0 ? medal_words[earned - 1] : "none");
    if (earned < MEDALS) {
        text = menu_line(LINE_PLAIN, "For ");
        text_add(text, medal_words[earned]);
        text_add_char(text, '\t');
        text_add_number(text, medal_scores(setup)[earned]);
    }
}

// ## Telling others
static void write_boast(uint16_t days, Text *text) {
    text_add(text, "twobit ");
    text_add(text, setup->game->title);
    text_add_char(text, ' ');
    plan_describe(plan, text);
    text_add(text, setup_sides(setup) > 1 ? ": " : ": score ");
    standing_describe(setup, standing, text);
    if (stars() > 0) {
        text_add_char(text, ' ');
        menu_add_stars(text, stars());
    }
    if (setup->mode->is_daily) {
        uint8_t earned = medals_earned(setup, standing->record);
        if (earned > 0) {
            text_add(text, ", ");
            text_add(text, medal_words[earned - 1]);
        }
        if (days > 0) {
            text_add(text, ", streak ");
            text_add_number(text, days);
        }
    }
}

// ## The screen
static void write_menu(void) {
    const Mode *mode = setup->mode;
    bool is_persons_day = mode->is_daily && shell.view.people != 0;
    write_verdict();
    write_sides();
    if (mode->explain != NULL) {
        write_account();
    }
    write_record();
    if (is_persons_day) {
        write_medal();
    }
    write_comparison();
    uint16_t days = is_persons_day ? streak() : 0;
    if (days > 0) {
        menu_number("Streak", days);
    }
    if (plan->is_practice && (setup->level == NULL || plan->campaign != NULL)) {
        menu_line(LINE_PLAIN,
                  mode->is_daily ? "Practice: not today's" : "Practice: a locked level");
    }
    if (shell.keeping.has_failed) {
        menu_line(LINE_PLAIN, "Cannot save scores");
    }
    if (shell.port->server != NULL) {
        shell.port->server->write_entry();
    }
    if (is_persons_day) {
        write_boast(days, menu_line(LINE_SHARE, ""));
    }
    if (IS_CAMPAIGN(mode)) {
        write_level_buttons();
    } else {
        menu_button(shell.match.seat_count > 1 ? "Rematch" : "Play again", play_again, 0);
        menu_button("Scores", scores_choose, OF_PLAN);
    }
    if (shell.port->server != NULL) {
        shell.port->server->write_button();
    }
    menu_button("Menu", title_choose, 0);
}

const Screen result_screen = {.scene = SCENE_PLAY, .write = write_menu, .back = play_back};

void shell_write_boast(Text *text) {
    if (shell.screen == &result_screen && shell.view.people != 0) {
        write_boast(streak(), text);
    }
}

void result_open(void) {
    screen_overlay(&result_screen);
}
