// Joins the shell to the page: what the shell asks of a port, and what the page's loop calls.
#include "formats/setup_text.h"
#include "ports/web/levels.h"
#include "ports/web/page.h"
#include "ports/web/storage.h"
#include "shell/online/online.h"

// ## What the shell asks of a port
static const Port port;

static void save_settings(void) {
    settings_save(&port);
}

static void today(Date *date) {
    uint32_t digits = page_today();
    *date = (Date){(uint16_t)(digits / 10000), digits / 100 % 100, digits % 100};
}

static const Option options[] = {
    [OPTION_SOUND] = {"sound", "Sound", 0, 1, 1, switch_words, NULL},
    [OPTION_LOOK] = {"look", "Look", 0, 1, 0, (const char *const[]){"smooth", "pixels"}, NULL},
    [OPTION_GHOST] = {"ghost", "Ghost to beat", 0, 1, 1, switch_words, NULL},
};

static const PortAction actions[] = {{"Last replay", shell_watch_last}};

static const Port port = {
    .options = options,
    .option_count = COUNT_WITHIN(options, MAX_PORT_OPTIONS),
    .actions = actions,
    .action_count = COUNT_WITHIN(actions, MAX_PORT_ACTIONS),
    .fresh_seed = page_seed,
    .shelf = {levels_user_level, levels_user_campaign, NULL},
    .autosaves = true,
    .save_settings = save_settings,
    .today = today,
    .watch_score = shell_watch_score,
    .list_unfinished = shell_list_unfinished,
    .server = &online_hooks,
};

// ## Frames
void web_open(uint32_t chance) {
    store_open(&browser_medium, chance);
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

void web_skip_round(bool is_back) {
    shell_skip_round(is_back);
}

// One slip of a finger should not leave a game, so from play the way back leads through the pause.
// A room asks for itself.
void web_back(void) {
    if (shell.view.activity == ACTIVITY_PLAYING && !online_is_on()) {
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

// ## Links and files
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
            shell_play(&(Plan){.setup = setup});
            return NULL;
        }
    }
    return "no game here has a daily field";
}

bool web_is_replay(const char *text, uint32_t length) {
    Reader reader;
    Slice line;
    return reader_open(&reader, (Slice){text, length}, REPLAY_FILE_LIMIT, &(ParseError){0}) &&
           reader_line(&reader, &line) && slice_is(slice_take_word(&line), "twobit");
}

const char *web_watch(const char *text, uint32_t length) {
    ParseError error;
    const Replay *replay = store_read_replay((Slice){text, length}, &error);
    if (replay == NULL) {
        return error_text(&error);
    }
    shell_watch(replay);
    return NULL;
}

void web_challenge(void) {
    shell_challenge();
}

const char *web_replay_on_screen(void) {
    static Writer watched;
    static GameState state;
    if (shell_watched_replay() != NULL) {
        watched.length = 0;
        watched.grows = true;
        replay_write(shell_watched_replay(), &state, &watched);
        return writer_overflowed(&watched) ? NULL : watched.bytes;
    }
    bool is_recorded = shell_match() != NULL && shell.view.activity != ACTIVITY_DEMO &&
                       store_recording()->steps > 0;
    return is_recorded ? store_recording_text().at : NULL;
}

uint8_t web_merge(const char *text, uint32_t length, const char *key) {
    return (uint8_t)store_merge(key, (Slice){text, length});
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
