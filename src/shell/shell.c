// # The shell
//
// The shell is always on one screen. Each frame it hands the input to that screen and returns; it
// never waits, so it runs as well from a Game Boy's VBlank as from a browser's animation frame.
//
// `state.h` has all that it remembers. `screen.h` says what a screen is, and each is a file under
// `screens/`. `match_view.h` shows a match, and `outcome.h` saves what it leaves behind.
#include "shell/shell.h"

#include "shell/choices.h"
#include "shell/screens/screens.h"

void shell_open(const Port *port) {
    screen_leave();
    shell.port = port;
    shell.chosen.seed_is_fixed = false;
    select_game(games[0]);
    if (games[1] != NULL) {
        home_open();
    } else {
        title_open();
    }
    shell.view.changed = shell.changes;
    shell.changes = 0;
}

HOT void shell_frame(const Input *input) {
    shell.view.changed = 0;
    shell.view.cell_count = 0;
    if (shell.screen->frame != NULL) {
        shell.screen->frame(input);
    } else {
        screen_menu_frame(input);
    }
    shell.view.changed |= shell.changes;
    shell.changes = 0;
}

void shell_close(void) {
    title_open();
}

// ## A page of text
//
// It is written once, since its caller's text need not last.
static const Screen notice = {.scene = SCENE_PAGE, .back = title_open};

void shell_notice(const char *heading, const char *text) {
    screen_show(&notice);
    menu_line(LINE_HEADING, heading);
    menu_paragraphs(text);
    menu_button("Back", title_choose, 0);
    menu_place_cursor();
}

bool shell_shows_notice(void) {
    return shell.screen == &notice;
}

// ## Commands
void shell_play(const Plan *plan) {
    screen_leave();
    store_refresh();
    shell.plan = *plan;
    shell.plan.is_practice = progress_is_out_of_turn(plan);
    play_open();
}

void shell_pause(void) {
    if (shell.screen->pause != NULL) {
        shell.screen->pause();
    }
}

void shell_back(void) {
    if (shell.screen->back != NULL) {
        shell.screen->back();
    }
}

// ## When the user's levels change
static const Level *field_like(const Game *game, const Level *old) {
    const Level *namesake = NULL;
    const Level *level;
    for (uint8_t number = 1; old != NULL && number > 0 &&
                             (level = settings_level_at(&shell.port->shelf, game, number)) != NULL;
         number++) {
        if (level == old || (namesake == NULL && strings_equal(level->name, old->name))) {
            namesake = level;
        }
    }
    return namesake;
}

static void follow_campaign(Plan *plan) {
    if (plan->campaign != NULL) {
        plan->campaign = shelf_campaign_with_id(&shell.port->shelf, plan->campaign->id);
    }
    if (plan->campaign != NULL && plan->place > plan->campaign->level_count) {
        plan->place = plan->campaign->level_count;
    }
}

void shell_levels_changed(void) {
    if (shell.screen == NULL) {
        return; // it has yet to open
    }
    for (uint8_t g = 0; games[g] != NULL; g++) {
        for (uint8_t m = 0; m < games[g]->mode_count; m++) {
            ModeSettings *settings = &shell.settings.games[g].modes[m];
            settings->level = field_like(games[g], settings->level);
        }
    }
    follow_campaign(&shell.chosen);
    select_mode_again();

    // A match has a copy of its level, but the list of a campaign's levels does not.
    bool lists_levels = shell.plan.campaign != NULL && shell.view.scene != SCENE_PLAY;
    follow_campaign(&shell.plan);
    if (lists_levels) {
        shell.plan.setup.level = NULL;
        progress_catch_up(&shell.plan);
    }
    if (shell.screen->write != NULL && shell.screen->frame == NULL) {
        screen_rewrite();
    }
}

// ## Time
const Match *shell_match(void) {
    return shell.view.scene == SCENE_PLAY ? &shell.match : NULL;
}

uint16_t shell_quiet_frames(void) {
    const Screen *screen = shell.screen;
    if (shell.changes != 0) {
        return 0;
    }
    if (screen->frame == NULL) {
        return screen_menu_quiet_frames();
    }
    return screen->quiet_frames != NULL ? screen->quiet_frames() : 0;
}

void shell_postpone_demo(void) {
    screen_postpone_idle();
}
