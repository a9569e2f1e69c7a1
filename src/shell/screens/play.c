// # A match on this machine
//
// Each frame: give the pads to the match, save what must be saved, and bring the view up to date.
// However the screen is left, the match is saved.
#include "shell/ghost.h"
#include "shell/match_view.h"
#include "shell/medals.h"
#include "shell/outcome.h"
#include "shell/screens/screens.h"
#include "shell/shell.h"

// ## When only computers are left in a round
enum { STEPS_A_SKIPPED_FRAME = 24 };

static bool can_skip(void) {
    uint8_t people = shell.view.people;
    return people != 0 && (shell.view.seats_out & people) == people &&
           shell.match.phase == MATCH_RUNNING && shell.view.message.length == 0;
}

static void begin_skipping(uint8_t index) {
    (void)index;
    shell.keeping.is_skipping = true;
}

static Events skip(Events events) {
    Match *match = &shell.match;
    for (uint8_t left = STEPS_A_SKIPPED_FRAME;
         left > 0 && !(events & EVENT_POINT) && match->phase == MATCH_RUNNING && match_ask(match);
         left--) {
        events = match_step(match);
        match_pace(match, events);
        match->motion = MOTION_JUMPED;
    }
    shell.keeping.is_skipping = !(events & EVENT_POINT);
    return events & EVENT_POINT ? events : 0;
}

static void offer_skip(void) {
    bool is_offered = can_skip() && !shell.keeping.is_skipping;
    if (shell.match.phase == MATCH_RUNNING && is_offered != (shell.view.line_count > 0)) {
        match_view_show_menu();
    }
}

// ## One frame
HOT void play_follow(Events events) {
    outcome_follow();
    if (shell.match.phase == MATCH_PAUSED && shell.shown.phase != MATCH_PAUSED) {
        outcome_save();
    }
    match_view_update(events);
    ghost_follow();
    if (shell.view.seats_out != 0) {
        offer_skip();
    }
    if (events != 0 && shell.match.state.standing.record == UINT16_MAX) {
        shell_set_note("65535 is the top score: no more counts");
    }
    if (shell.match.phase != MATCH_OVER) {
        return;
    }
    if (IS_CAMPAIGN(shell.match.setup.mode) || shell.keeping.rank == TABLE_ROWS ||
        (shell.port->server != NULL && shell.port->server->fill_in_initials())) {
        result_open();
    } else {
        initials_open();
    }
}

static HOT void frame(const Input *input) {
    input = match_view_input(input);
    if (input != NULL) {
        Events events = match_frame(&shell.match, input);
        play_follow(shell.keeping.is_skipping ? skip(events) : events);
    }
}

static uint16_t quiet_frames(void) {
    uint16_t frames = shell.keeping.is_skipping ? 0 : match_view_quiet_frames();
    return frames < ghost_quiet_frames() ? frames : ghost_quiet_frames();
}

// ## The screen
//
void play_back(void) {
    (shell.plan.is_from_server ? shell.port->server->go_back : title_open)();
}

static void choose_menu(uint8_t index) {
    (void)index;
    play_back();
}

// A try at a level is given up. Any other game may be a long one, and stays to be continued.
static void restart(uint8_t index) {
    screen_leave();
    if (IS_CAMPAIGN(shell.match.setup.mode) && outcome_counts(&shell.plan)) {
        store_claim(&shell.plan);
        store_finish(&shell.plan);
    }
    play_again(index);
}

static void write_menu(void) {
    if (can_skip() && !shell.keeping.is_skipping) {
        menu_button("Skip to the round's end", begin_skipping, 0);
    } else if (shell.match.phase == MATCH_PAUSED) {
        menu_line(LINE_HEADING, "Paused");
        if (shell.keeping.has_failed) {
            menu_line(LINE_PLAIN, "Cannot save");
        } else if (shell.port->has_pad_only && outcome_counts(&shell.plan) &&
                   outcome_is_worth_keeping()) {
            menu_line(LINE_PLAIN, "Game saved"); // so the console may be switched off
        }
        menu_button("Resume", match_view_request, INTENT_RESUME);
        menu_button("Restart", restart, 0);
        menu_button("Menu", choose_menu, 0);
    }
}

static void pause_now(void) {
    if (shell.match.phase <= MATCH_COUNTDOWN) {
        match_enter(&shell.match, MATCH_PAUSED);
        shell.match.motion = MOTION_NONE;
        play_follow(0);
    }
}

static void leave(void) {
    outcome_close();
    if (shell.port->seat_programs != NULL) {
        shell.port->seat_programs(NULL);
    }
}

static const Screen screen = {.scene = SCENE_PLAY,
                              .write = write_menu,
                              .back = play_back,
                              .frame = frame,
                              .quiet_frames = quiet_frames,
                              .pause = pause_now,
                              .leave = leave};

HOT bool play_is_steady(void) {
    return shell.screen == &screen && match_view_is_steady() && outcome_is_worth_keeping();
}

// ## Starting
static void start(const Setup *setup) {
    match_view_start(setup, true);
    shell.match.awaits_arrow =
        IS_CAMPAIGN(setup->mode) && setup_seats(setup) == 1 && setup->players[0] == PLAYER_HUMAN;
    store_begin(&shell.plan, &shell.match);
    if (shell.port->seat_programs != NULL) {
        shell.port->seat_programs(&shell.match);
    }
}

static void show(void) {
    const Setup *setup = &shell.match.setup;
    uint8_t people = setup_seats_of(setup, PLAYER_HUMAN);
    match_view_open(&screen, people, people != 0 ? ACTIVITY_PLAYING : ACTIVITY_WATCHING);
    if (people == 0) {
        shell_set_note("You are watching");
    } else if (shell.view.hint != NULL) {
        shell_set_note(shell.view.hint);
    } else if (setup->mode->is_daily) {
        medals_describe(setup, &shell.view.note);
    }
}

void play_open(void) {
    Setup setup;
    setup = shell.plan.setup;
    if (!shell.plan.seed_is_fixed) {
        setup.seed = shell.port->fresh_seed();
    }
    const char *reason = setup_validate(&setup);
    if (reason != NULL) {
        shell_notice("Cannot start", reason);
        return;
    }
    start(&setup);
    outcome_begin(false);
    show();
}

const char *shell_continue(uint32_t id) {
    screen_leave();
    const char *reason = store_load(id, &shell.port->shelf, &shell.plan);
    if (reason != NULL) {
        shell_notice("Cannot continue", reason);
        return reason;
    }
    start(&shell.plan.setup);
    store_restore(&shell.plan, &shell.match);
    bool has_ended = shell.match.state.standing.result != RESULT_UNFINISHED;
    match_enter(&shell.match, has_ended ? MATCH_ENDING : MATCH_PAUSED);
    outcome_begin(true);
    show();
    return NULL;
}
