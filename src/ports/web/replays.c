#include "ports/web/replays.h"

#include "formats/replay.h"
#include "match/playback.h"
#include "ports/web/buffer.h"
#include "ports/web/levels.h"
#include "ports/web/page.h"
#include "ports/web/stored.h"

static const char last_key[] = "replay.last";

Replay replays_recording;
static GameState last_state;

// The one that is watched, or is being restored.
static ReplayFile loaded;

static ReplayFile *unload(void) {
    if (shell_watched_replay() != NULL) {
        shell_back();
    }
    return &loaded;
}

// ## Writing
static void write_any(const Replay *replay, const uint32_t *game_id, Writer *writer) {
    if (game_id == NULL) {
        replay_write(replay, &last_state, writer);
    } else {
        suspended_write(replay, *game_id, &last_state, writer);
    }
}

// Writes a replay to the shared buffer, as a suspended game if it has an id. The text is empty if
// memory has run out. Writing plays the whole game through, so the first try should be enough.
static Slice text_of(const Replay *replay, const uint32_t *game_id) {
    Writer measured = {.length = 1024 * 1024};
    for (uint8_t tries = 0; tries < 2; tries++) {
        Writer writer = buffer_writer(0, &measured);
        write_any(replay, game_id, &writer);
        if (!writer_overflowed(&writer)) {
            return writer_text(&writer);
        }
        measured = writer;
    }
    page_warn("There is not enough memory for this game's replay.");
    return buffer_text(0);
}

static bool store(const char *key, Slice text, bool is_dispensable) {
    return text.length > 0 && page_write(key, text.at, text.length, is_dispensable);
}

void replays_save_last(void) {
    if (replays_recording.steps > 0) {
        store(last_key, text_of(&replays_recording, NULL), true);
    }
}

const char *web_replay_on_screen(void) {
    const Replay *replay = shell_watched_replay();
    if (replay == NULL && shell_match() != NULL && shell.view.activity != ACTIVITY_DEMO) {
        replay = &replays_recording;
    }
    Slice text = replay != NULL && replay->steps > 0 ? text_of(replay, NULL) : buffer_text(0);
    return text.length > 0 ? text.at : NULL;
}

// ## High scores' replays
static const char *kept_key(uint32_t number) {
    static char key[KEY_CAPACITY];
    write_text(&WRITER_FOR(key), "replay.%x", number);
    return key;
}

uint32_t replays_recording_number(void) {
    Slice text = text_of(&replays_recording, NULL);
    return text.length > 0 ? scores_replay_number(text) : 0;
}

void replays_keep_recording(uint32_t number) {
    store(kept_key(number), text_of(&replays_recording, NULL), true);
}

void replays_forget(uint32_t number) {
    page_remove(kept_key(number));
}

// ## Watching
bool web_is_replay(const char *text, uint32_t length) {
    Reader reader;
    Slice line;
    return reader_open(&reader, (Slice){text, length}, REPLAY_FILE_LIMIT, &(Fault){0}) &&
           reader_line(&reader, &line) && slice_is(slice_take_word(&line), "twobit");
}

const char *web_watch(const char *text, uint32_t length) {
    Fault fault;
    if (!replay_read(unload(), &last_state, (Slice){text, length}, &fault)) {
        return fault_text(&fault);
    }
    shell_watch(&loaded.replay);
    return NULL;
}

static void watch_stored(const char *key) {
    Slice text = stored_read(key);
    const char *why = text.length > 0 ? web_watch(text.at, text.length) : "None has been kept";
    if (why != NULL) {
        shell_notice("No replay", why);
    }
}

void replays_watch_last(const Setup *setup) {
    (void)setup;
    watch_stored(last_key);
}

void replays_watch_kept(uint32_t number) {
    watch_stored(kept_key(number));
}

// Plays the watched game afresh, on the same seed. The player takes the first person's seat, and
// computers those of any other people and programs.
void web_challenge(void) {
    if (shell_watched_replay() == NULL) {
        return;
    }
    Setup setup = loaded.replay.setup;
    uint8_t people = setup_seats_of(&setup, PLAYER_HUMAN);
    uint8_t own_seat = people != 0 ? (uint8_t)__builtin_ctz(people) : 0;
    for (uint8_t seat = 0; seat < setup_seats(&setup); seat++) {
        if (seat == own_seat || !IS_COMPUTER(setup.players[seat])) {
            setup.players[seat] = seat == own_seat ? PLAYER_HUMAN : PLAYER_NORMAL;
        }
        setup.names[seat] = NULL;
    }
    setup.level = levels_hold(setup.level);
    shell_play(&setup, NULL, true);
}

// ## Suspended games
static const char *suspended_key(const Game *game, const Mode *mode) {
    static char key[KEY_CAPACITY];
    write_text(&WRITER_FOR(key), "suspended.%s.%s", game->name, mode->name);
    return key;
}

bool replays_suspend(const Match *match, uint32_t game_id) {
    const char *key = suspended_key(match->setup.game, match->setup.mode);
    return levels_is_trial() || store(key, text_of(&replays_recording, &game_id), false);
}

bool replays_has_suspended(const Game *game, const Mode *mode) {
    return !levels_is_trial() && page_has(suspended_key(game, mode));
}

const char *replays_load_suspended(const Game *game, const Mode *mode, Setup *setup,
                                   uint32_t *game_id) {
    static Fault fault;
    const char *key = suspended_key(game, mode);
    ReplayFile *file = unload();
    if (!suspended_read(file, game_id, &last_state, stored_read(key), &fault)) {
        stored_reject(key, &fault);
        return fault.cause;
    }
    *setup = file->replay.setup;
    setup->level = levels_hold(setup->level);
    return NULL;
}

void replays_restore(Match *match) {
    playback_restore(&loaded.replay, match);
}

void replays_discard_suspended(const Game *game, const Mode *mode) {
    if (!levels_is_trial()) {
        page_remove(suspended_key(game, mode));
    }
}
