#include "store/state.h"

#include "base/memory.h"

Store store;

void store_open(const Medium *medium, uint32_t chance) {
    store_close();
    store.medium = medium;
    store.chance = chance;
}

void store_close(void) {
    scores_forget();
    unfinished_forget();
    replay_unload();
    memory_free(store.level);
    replay_free(&store.recording);
    memory_free(store.recording_text.writer.bytes);
    __builtin_memset(&store, 0, sizeof store);
}

bool store_refresh(void) {
    bool has_changed = false;
    if (store.scores.is_read && store.scores.stamp != store.medium->stamp(SCORES_PREFIX)) {
        scores_forget();
        has_changed = true;
    }
    if (store.games.is_read && store.games.stamp != store.medium->stamp(SUSPENDED_PREFIX)) {
        unfinished_forget();
        has_changed = true;
    }
    return has_changed;
}

// ## The medium
void store_lock(bool is_locked) {
    if (store.medium->lock != NULL) {
        store.medium->lock(is_locked);
    }
}

bool store_write(const char *key, Slice text, bool may_lag, const char *problem) {
    ParseError error = {.cause = "there is not enough memory"};
    MediumStatus status =
        text.length > 0 ? store.medium->write(key, text, may_lag, &error) : MEDIUM_FAILED;
    if (status == MEDIUM_FULL && scores_remove_unnamed_replays()) {
        status = store.medium->write(key, text, may_lag, &error);
    }
    if (status != MEDIUM_DONE && problem != NULL) {
        store.medium->warn(problem, key, &error);
    }
    return status == MEDIUM_DONE;
}

bool store_has(const char *key) {
    Slice text = {0};
    MediumStatus status = store.medium->read(key, REPLAY_FILE_LIMIT, &text, &(ParseError){0});
    memory_free(text.at);
    return status != MEDIUM_MISSING;
}

// ## Merging
static bool is_news(const char *key, Slice text) {
    Slice own = {0};
    MediumStatus status = store.medium->read(key, REPLAY_FILE_LIMIT, &own, &(ParseError){0});
    bool is_later = status == MEDIUM_DONE && slice_starts_with(slice_of(key), SCORES_PREFIX) &&
                    scores_is_later_copy(text, own);
    memory_free(own.at);
    return is_later || (status == MEDIUM_MISSING && text.length > 0);
}

MergeResult store_merge(const char *key, Slice text) {
    MergeResult result = MERGE_KNOWN;
    store_lock(true);
    store_refresh();
    bool is_game = slice_starts_with(slice_of(key), SUSPENDED_PREFIX);
    if (!(is_game && unfinished_merge(key, text, &result)) && is_news(key, text)) {
        result = store_write(key, text, false, NULL) ? MERGE_ADDED : MERGE_UNSTORED;
    }
    store_lock(false);
    return result;
}
