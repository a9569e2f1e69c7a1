// The store's state, and what its files share.
#ifndef STORE_STATE_H
#define STORE_STATE_H

#include "store/medium.h"

// A table, gathered from every text of scores.
typedef struct {
    StoredTable stored; // with a name of its own; none if the table has moved to a later place
    const Game *game;
    const Mode *mode;
    uint32_t hash;
} GatheredTable;

typedef struct {
    bool is_read, is_damaged, has_unknown; // the last: some text could not be read at all
    uint32_t stamp;
    GatheredTable *tables; // the last to change comes last
    uint32_t count, capacity;
    uint32_t *index; // a hash table of their places plus one, with twice the capacity

    char own_key[KEY_CAPACITY], last_key[KEY_CAPACITY];
    uint32_t own_sum;       // of the own text as it was gathered
    uint32_t coming_replay; // one that is about to be named by a score
    bool has_made_room;
} Scores;

typedef struct {
    Unfinished unfinished;
    uint32_t time;
    char key[]; // of its text
} ListedGame;

// Where a game is stored, and how this window knows that the text there is still the one that it
// read or wrote: by a checksum of the replay in it, which is 0 for none.
typedef struct {
    char key[KEY_CAPACITY];
    uint32_t seen_sum, seen_steps;
    uint32_t written_sum, written_steps; // by a write that may lag, or fail later
} Claim;

typedef struct {
    bool is_read;
    uint32_t stamp, latest_time;
    ListedGame **list;
    uint32_t count, capacity;
    Claim playing, loaded;
} UnfinishedGames;

typedef struct {
    const Medium *medium;
    uint32_t chance;
    Scores scores;
    UnfinishedGames games;
    Level *level; // of the game in play
    Replay recording;
    ReplayText recording_text;
    ReplayFile *loaded;
    GameState loaded_state;
} Store;

extern Store store;

void store_lock(bool is_locked);

// If the medium is full, this first makes what room it can. `problem` is for a warning, or NULL.
bool store_write(const char *key, Slice text, bool may_lag, const char *problem);
bool store_has(const char *key);

void replay_unload(void);
const char *replay_key(uint32_t number); // until the next call

// Under the lock.
bool scores_add_outcome(const Setup *setup, const Outcome *outcome, Slice replay);
bool scores_remove_unnamed_replays(void); // returns whether there were any
void scores_forget(void);
const StoredTable *scores_table_at(const TableOrder *order, uint16_t index);
uint32_t scores_replay_of(const Setup *setup, uint8_t rank); // its number, or 0

void unfinished_forget(void);

// Returns false if the text is no game that this twobit can read.
bool unfinished_merge(const char *key, Slice text, MergeResult *result);

#endif
