// The recording of the game in play, and the replays that are read back.
#include "base/memory.h"
#include "store/state.h"

static const char last_replay_key[] = REPLAY_PREFIX "last";

// ## Recording
void store_begin(Plan *plan, Match *match) {
    Level *level = level_copy(plan->setup.level);
    if (level != NULL) {
        memory_free(store.level);
        plan->setup.level = match->setup.level = store.level = level;
    }
    store.games.playing = (Claim){0};
    match_record(match, &store.recording);
}

Replay *store_recording(void) {
    return &store.recording;
}

Slice store_recording_text(void) {
    if (store.recording.is_cut) {
        store.medium->warn("only the first part of this game is kept", NULL,
                           &(ParseError){.cause = "a replay holds at most 8,000,000 steps"});
    }
    return replay_text_update(&store.recording_text, &store.recording);
}

void store_save_replay(bool has_begun) {
    has_begun = has_begun && store.recording.steps > 0;
    Slice text = store_recording_text();
    if (has_begun || !store_has(last_replay_key)) {
        store_lock(true);
        store_write(last_replay_key, text, false, "cannot save the replay");
        store_lock(false);
    }
    if (store.medium->saved_replay != NULL) {
        store.medium->saved_replay(text, has_begun);
    }
}

// ## Reading
void replay_unload(void) {
    if (store.loaded != NULL) {
        replay_file_free(store.loaded);
        memory_free(store.loaded);
    }
}

const Replay *store_read_replay(Slice text, ParseError *error) {
    ReplayFile *file = memory_resize(NULL, sizeof *file);
    if (file == NULL) {
        *error = (ParseError){.cause = "there is not enough memory"};
        return NULL;
    }
    *file = (ReplayFile){0};
    if (!replay_read(file, &store.loaded_state, text, error)) {
        replay_file_free(file);
        memory_free(file);
        return NULL;
    }
    replay_unload();
    store.loaded = file;
    return &file->replay;
}

const char *replay_key(uint32_t number) {
    static char key[sizeof REPLAY_PREFIX "12345678"];
    write_text(&WRITER_FOR(key), REPLAY_PREFIX "%x", number);
    return key;
}

static const Replay *read_stored_replay(const char *key, ParseError *error) {
    Slice text = {0};
    MediumStatus status = store.medium->read(key, REPLAY_FILE_LIMIT, &text, error);
    if (status == MEDIUM_MISSING) {
        *error = (ParseError){.cause = "None has been kept"};
    }
    const Replay *replay = status == MEDIUM_DONE ? store_read_replay(text, error) : NULL;
    memory_free(text.at);
    return replay;
}

const Replay *store_last_replay(ParseError *error) {
    return read_stored_replay(last_replay_key, error);
}

const Replay *store_score_replay(const TableOrder *order, uint16_t table_index, uint8_t rank,
                                 ParseError *error) {
    const StoredTable *stored = scores_table_at(order, table_index);
    return read_stored_replay(replay_key(stored != NULL ? stored->replays[rank] : 0), error);
}

bool store_copy_score_replay(const Setup *setup, uint8_t rank, Replay *copy) {
    ReplayFile *held = store.loaded;
    store.loaded = NULL;
    const Replay *replay =
        read_stored_replay(replay_key(scores_replay_of(setup, rank)), &(ParseError){0});
    bool is_copied = replay != NULL && replay_copy(copy, replay);
    replay_unload();
    store.loaded = held;
    return is_copied;
}
