// Joins the shell to the page: what the shell asks of a port, and what the page's loop calls.
#include "ports/web/port.h"

#include "formats/viewer.h"
#include "ports/web/files.h"
#include "ports/web/page.h"
#include "ports/web/replays.h"
#include "ports/web/stored.h"

// ## What the shell asks of a port
static const Play *recorded_play;

static void read_table(const Setup *setup, Table *table) {
    StoredTable stored;
    scores_gather(setup, &stored);
    *table = stored.table;
}

static void record_start(const Play *play) {
    recorded_play = play;
    replays_start_recording(play);
}

static void watch_score(const Setup *setup, uint8_t rank) {
    StoredTable stored;
    scores_gather(setup, &stored);
    replays_watch_kept(stored.replays[rank]);
}

static void watch_last(uint8_t action, const Setup *setup) {
    (void)action;
    (void)setup;
    replays_watch_last();
}

static const Port port = {
    .actions = (const char *const[]){"Last replay"},
    .action_count = 1,
    .act = watch_last,
    .fresh_seed = page_seed,
    .keep_settings = settings_keep,
    .read_table = read_table,
    .keep_outcome = scores_keep,
    .user_level = files_level,
    .record_start = record_start,
    .record_step = replays_record_step,
    .record_end = replays_end_recording,
    .watch = watch_score,
};

bool port_is_playing(void) {
    return shell_game() != NULL && shell_view.line_count == 0 && !viewer_is_open();
}

bool port_is_shared(void) {
    return port_is_playing() && shell_game()->people == (1 << SIDES) - 1;
}

// ## Frames
void web_open(uint32_t unix_time, uint32_t chance) {
    settings_load();
    scores_open(unix_time, chance);
    shell_open(&port);
}

// Returns what changed in the view.
uint8_t web_frame(uint8_t held1, uint8_t held2, uint8_t pressed1, uint8_t pressed2, char typed) {
    Input input = {{held1, held2}, {pressed1, pressed2}, typed};
    if (viewer_is_open() && ((pressed1 | pressed2) & PAD_B)) {
        shell_back();
        input = (Input){0};
    }
    shell_frame(&input);
    return shell_view.changed;
}

// ## Between frames
void web_pause(void) {
    shell_pause();
}

// One slip of a finger must not end a game, so from play the way back leads through the pause.
void web_back(void) {
    if (!port_is_playing()) {
        shell_back();
    } else {
        shell_pause();
    }
}

void web_point_at(uint8_t line) {
    shell_point_at(line);
}

void web_postpone_demo(void) {
    if (shell_view.scene <= SCENE_TITLE) {
        shell_point_at(shell_view.cursor);
    }
}

// A pointer on either half of the screen belongs to someone who plays alone.
uint8_t web_pad_towards(uint8_t half, uint8_t y) {
    return port_is_playing() ? shell_pad_towards(port_is_shared() ? half : shell_own_side(), y) : 0;
}

// ## Leaving
//
// A phone may discard a hidden page without a word, so all that is owed is stored beforehand.
void web_hide(void) {
    settings_keep();
    bool is_owed = shell_is_typing() || (shell_game() != NULL && !viewer_is_open());
    if (!is_owed || recorded_play->people == 0 || recorded_play->state.standing.record == 0) {
        return;
    }
    Outcome outcome = {.score.points = recorded_play->state.standing.record};
    write_text(&WRITER_FOR(outcome.score.initials), "%s", shell_settings.initials);
    scores_keep_unfinished(&recorded_play->setup, &outcome);
}

void web_close(void) {
    shell_close();
}

// ## Sound
_Static_assert(offsetof(Voice, notes) == 4 && sizeof(Note) == 2, "machine.js reads these");

void web_switch_sound(void) {
    shell_settings.port[OPTION_SOUND] ^= 1;
    settings_keep();
}

const Voice *web_effect_voice(void) {
    return &sounds[shell_view.sound];
}

// NULL while there is no tune to play.
const Voice *web_tune_voice(uint8_t index) {
    const Voice *tune = shell_view.game->art->tune;
    return shell_view.scene == SCENE_TITLE && tune != NULL ? &tune[index] : NULL;
}
