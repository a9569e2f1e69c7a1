// # The store, as a port with files sees it
//
// A medium holds texts under keys: "scores.NAME", "suspended.ID", "replay.NUMBER" and
// "replay.last". The terminal's is a folder, and the page's is localStorage. All the rest, from
// what to keep to what two windows may do to each other, is decided here.
#ifndef STORE_MEDIUM_H
#define STORE_MEDIUM_H

#include "formats/replay.h"
#include "store/score_text.h"
#include "store/store.h"

#define SCORES_PREFIX "scores."
#define SUSPENDED_PREFIX "suspended."
#define REPLAY_PREFIX "replay."

// The key of the scores that all windows share, where there is a lock.
#define SHARED_SCORES SCORES_PREFIX "all"

enum { KEY_CAPACITY = 272 };

typedef enum { MEDIUM_DONE, MEDIUM_MISSING, MEDIUM_FULL, MEDIUM_FAILED } MediumStatus;

// `time` is when the text was written, in Unix time, or 0 if that is not known.
typedef void VisitKey(const char *key, uint32_t time);

typedef struct {
    // The text is the caller's, for `memory_free`.
    MediumStatus (*read)(const char *key, uint32_t limit, Slice *text, ParseError *error);

    // Whole or not at all, whenever the program dies. With `may_lag` it may finish after it has
    // returned, but before any other call does.
    MediumStatus (*write)(const char *key, Slice text, bool may_lag, ParseError *error);
    void (*remove)(const char *key);

    // In the order of the keys. A stamp is a number that changes when any of those texts does.
    void (*list)(const char *prefix, VisitKey *visit);
    uint32_t (*stamp)(const char *prefix);

    // Keeps other windows out, or lets them in again. It is NULL if the medium has no lock: each
    // window then adds only to a text of scores of its own.
    void (*lock)(bool is_locked);

    uint32_t (*now)(void); // in Unix time
    void (*warn)(const char *problem, const char *key, const ParseError *error);
    void (*saved_replay)(Slice text, bool has_begun); // may be NULL; hears of each game's
} Medium;

// `chance` tells this window from others.
void store_open(const Medium *medium, uint32_t chance);
void store_close(void);

// Calls `visit` for each table, the last to change last. Returns whether all could be read.
bool store_visit_tables(VisitTable *visit, void *context);

// ## The list of unfinished games, the latest first
uint32_t store_unfinished_count(void);
const Unfinished *store_unfinished_at(uint32_t index);
void store_write_age(uint32_t index, Text *text); // like "3 hours ago"

// Its score stays, and enters its table now if it has not yet.
void store_drop(uint32_t id, const char *initials);

// ## Replays
//
// Where the game on screen is recorded, and its text so far, which holds until the next call.
Replay *store_recording(void);
Slice store_recording_text(void);

// These return NULL with the error. A replay holds until the next one is read, or a game is loaded.
const Replay *store_read_replay(Slice text, ParseError *error);
const Replay *store_last_replay(ParseError *error);
const Replay *store_score_replay(const TableOrder *order, uint16_t table_index, uint8_t rank,
                                 ParseError *error);

// Copies the seed and the steps of a score in a setup's table, and disturbs no replay that has been
// read. Returns false if it has none.
bool store_copy_score_replay(const Setup *setup, uint8_t rank, Replay *copy);

// ## Merging
//
// Takes in one entry of an export. Nothing is ever taken away, and a second time nothing changes.
typedef enum { MERGE_KNOWN, MERGE_ADDED, MERGE_UNSTORED } MergeResult;
MergeResult store_merge(const char *key, Slice text);

#endif
