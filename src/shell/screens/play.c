// # A match on this machine
//
// Each frame: give the pads to the match, then bring the view up to date with what it did. However
// the screen is left, the match is saved.
#include "shell/match_view.h"
#include "shell/menu.h"
#include "shell/outcome.h"
#include "shell/progress.h"
#include "shell/screens/screens.h"
#include "shell/selection.h"
#include "shell/shell.h"

// A port that is killed loses no more than these eight seconds.
enum { FRAMES_AN_AUTOSAVE = 480 };

static uint16_t unsaved_frames;

// ## One frame
static void save(void) {
    unsaved_frames = 0;
    outcome_save();
}

static void end_match(void) {
    outcome_close();
    if (IS_CAMPAIGN(shell.match.setup.mode) || outcome_rank() == TABLE_ROWS) {
        result_open();
    } else {
        initials_open();
    }
}

static void finish_frame(Events events, uint8_t phase_before) {
    uint8_t phase = shell.match.phase;
    bool autosaves = shell.port->storage->autosaves;
    if (phase == MATCH_RUNNING) {
        outcome_note_progress();
    }
    bool is_due = autosaves && phase <= MATCH_COUNTDOWN && ++unsaved_frames == FRAMES_AN_AUTOSAVE;
    if (is_due || (phase == MATCH_PAUSED && phase_before != MATCH_PAUSED)) {
        save();
    }
    match_view_update(events);
    if (phase == MATCH_OVER) {
        end_match();
    }
}

static HOT void frame(const Input *input) {
    uint8_t phase = shell.match.phase;
    input = match_view_input(input);
    if (input != NULL) {
        finish_frame(match_frame(&shell.match, input), phase);
    }
}

HOT void play_follow(Events events) {
    finish_frame(events, MATCH_RUNNING);
}

// ## The screen
static void write_menu(void) {
    if (shell.match.phase == MATCH_PAUSED) {
        menu_line(LINE_HEADING, "Paused");
        if (outcome_has_failed()) {
            menu_line(LINE_PLAIN, "Cannot save");
        }
        menu_button("Resume", match_view_request, INTENT_RESUME);
        menu_button("Menu", title_choose, 0);
    }
}

static void pause_now(void) {
    if (shell.match.phase <= MATCH_COUNTDOWN) {
        match_enter(&shell.match, MATCH_PAUSED);
        shell.match.motion = MOTION_NONE;
        finish_frame(0, MATCH_RUNNING);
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
                              .back = title_open,
                              .frame = frame,
                              .quiet_frames = match_view_quiet_frames,
                              .pause = pause_now,
                              .leave = leave};

HOT bool play_is_steady(void) {
    return screen_current() == &screen && match_view_is_steady();
}

// ## Starting
static void start(const Setup *setup) {
    match_view_start(setup, true);
    match_record(&shell.match, shell.port->storage->recording);
    if (shell.port->seat_programs != NULL) {
        shell.port->seat_programs(&shell.match);
    }
}

static void write_note(uint8_t people) {
    const Setup *setup = &shell.match.setup;
    if (people == 0) {
        shell_set_note("You are watching");
    } else if (IS_CAMPAIGN(setup->mode)) {
        const char *hint = level_hint(setup);
        shell_set_note(hint != NULL ? hint : level_title(setup));
    }
}

static void show(uint32_t game_id) {
    uint8_t people = setup_seats_of(&shell.match.setup, PLAYER_HUMAN);
    unsaved_frames = 0;
    outcome_begin(game_id);
    match_view_open(&screen, people, people != 0 ? ACTIVITY_PLAYING : ACTIVITY_WATCHING);
    write_note(people);
}

void play_open(void) {
    Setup setup;
    setup = selection.setup;
    if (!selection.seed_is_fixed) {
        setup.seed = shell.port->fresh_seed();
    }
    const char *reason = setup_validate(&setup);
    if (reason != NULL) {
        shell_notice("Cannot start", reason);
        return;
    }
    start(&setup);
    show(shell.port->fresh_seed() | UINT32_C(0x80000000));
}

void play_continue(const Game *game, const Mode *mode) {
    const Storage *storage = shell.port->storage;
    Setup setup;
    uint32_t game_id;
    screen_leave();
    if (selection.setup.game != game) {
        select_game(game);
    }
    const char *reason = storage->load_suspended(game, mode, &setup, &game_id);
    if (reason != NULL) {
        shell_notice("Cannot continue", reason);
        return;
    }
    select_setup(&setup);
    selection.seed_is_fixed = false;
    start(&setup);
    storage->restore(&shell.match);
    bool has_ended = shell.match.state.standing.result != RESULT_UNFINISHED;
    match_enter(&shell.match, has_ended ? MATCH_ENDING : MATCH_PAUSED);
    show(game_id);
}
