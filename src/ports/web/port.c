// Joins the shell to the page: what the shell asks of a port, and what the page's loop calls.
#include "formats/setup_text.h"
#include "ports/web/levels.h"
#include "ports/web/page.h"
#include "ports/web/replays.h"
#include "ports/web/stored.h"

// ## What the shell asks of a port
static const Port port;

static void save_settings(void) {
    settings_save(&port);
}

static void today(Date *date) {
    uint32_t digits = page_today();
    *date = (Date){(uint16_t)(digits / 10000), digits / 100 % 100, digits % 100};
}

static const Storage storage = {
    .save_settings = save_settings,
    .read_table = scores_read_table,
    .save_outcome = scores_save_outcome,
    .table_count = scores_table_count,
    .table_at = scores_table_at,
    .suspend = replays_suspend,
    .has_suspended = replays_has_suspended,
    .load_suspended = replays_load_suspended,
    .restore = replays_restore,
    .discard_suspended = replays_discard_suspended,
    .autosaves = true,
    .recording = &replays_recording,
    .save_replay = replays_save_last,
    .watch = scores_watch,
    .user_level = levels_user_level,
    .user_campaign = levels_user_campaign,
};

static const Option options[] = {
    [OPTION_SOUND] = {"sound", "Sound", 0, 1, 1, switch_words, NULL},
    [OPTION_LOOK] = {"look", "Look", 0, 1, 0, (const char *const[]){"smooth", "pixels"}, NULL},
};

static const PortAction actions[] = {{"Last replay", replays_watch_last}};

static const Port port = {
    .storage = &storage,
    .options = options,
    .option_count = COUNT_WITHIN(options, MAX_PORT_OPTIONS),
    .actions = actions,
    .action_count = COUNT_WITHIN(actions, MAX_PORT_ACTIONS),
    .fresh_seed = page_seed,
    .today = today,
};

// ## Frames
void web_open(uint32_t unix_time, uint32_t chance) {
    scores_open(unix_time, chance);
    web_reopen();
}

void web_reopen(void) {

    settings_load(&port);
    shell_open(&port);
    shell.changes |= shell.view.changed; // the page looks only after a frame
}

// Returns what changed in the view.
uint8_t web_frame(uint32_t held, uint32_t pressed) {
    Input input = {0};
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++) {
        input.held[seat] = (uint8_t)(held >> 8 * seat);
        input.pressed[seat] = (uint8_t)(pressed >> 8 * seat);
    }
    shell_frame(&input);
    return shell.view.changed;
}

// ## Between frames
void web_pause(void) {
    shell_pause();
}

// One slip of a finger should not leave a game, so from play the way back leads through the pause.
void web_back(void) {
    if (shell.view.activity == ACTIVITY_PLAYING) {
        shell_pause();
    } else {
        shell_back();
    }
}

// A phone may discard a hidden page without a word.
void web_hide(void) {
    shell_pause();
    save_settings();
}

void web_close(void) {
    shell_close();
}

void web_postpone_demo(void) {
    shell_postpone_demo();
}

uint8_t web_pad_towards(uint8_t seat, int16_t x, int16_t y) {
    return shell_pad_towards(seat, x, y);
}

void web_point_at(uint8_t line) {
    shell_point_at(line);
}

void web_choose(uint8_t line) {
    shell_choose(line);
}

void web_set_choice(uint8_t line, uint32_t value) {
    shell_set_choice(line, value);
}

void web_set_text(uint8_t line, const char *text) {
    shell_set_text(line, text);
}

void web_switch_option(uint8_t option) {
    shell.settings.port[option] ^= 1;
    save_settings();
}

const char *web_play_daily(const char *date) {
    static char why[240];
    Assignment day = {slice_of("daily"), slice_of(date)};
    for (const Game *const *game = games; *game != NULL; game++) {
        for (uint8_t i = 0; i < (*game)->mode_count; i++) {
            SetupRequest request = {*game, (*game)->modes[i], &day, 1, NULL, NULL};
            Setup setup;
            if (!request.mode->is_daily) {
                continue;
            }
            if (setup_resolve(&request, &setup, &WRITER_FOR(why)) != SETUP_VALID) {
                return why;
            }
            shell_play(&setup, NULL, true);
            return NULL;
        }
    }
    return "no game here has a daily field";
}

// ## Sound
_Static_assert(offsetof(Voice, notes) == 4 && sizeof(Note) == 2, "memory.js reads these");

const Voice *web_effect_voice(void) {
    return &sounds[shell.view.sound];
}

// NULL while there is no tune to play.
const Voice *web_tune_voice(uint8_t index) {
    const Voice *tune = shell.view.game->art->tune;
    return shell.view.scene == SCENE_TITLE && tune != NULL ? &tune[index] : NULL;
}
