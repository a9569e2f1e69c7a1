// # The store, as the shell sees it
//
// It keeps high-score tables and unfinished games. The terminal and the page share one
// implementation, which is this folder, over the few primitives of `medium.h`. A cartridge has its
// own, for its battery RAM.
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "match/match.h"
#include "store/plan.h"
#include "store/table.h"

// Answers come from what was last read. This looks whether another window has changed that since.
bool store_refresh(void);

// ## Tables
void store_read_table(const Setup *setup, Table *table);

// Applies `table_add` to the stored table, with the match's recording as the score's replay.
bool store_add_outcome(const Setup *setup, const Outcome *outcome);

// Every table of a game, of any version of its rules. Those of the mode `first` come first, and
// otherwise the last to change does.
typedef struct {
    const Game *game;
    const Mode *first; // or NULL
} TableOrder;

typedef struct {
    const char *title; // holds until the next call
    const Mode *mode;  // its newest version, or NULL if this twobit has no such mode
    Table table;
} ListedTable;

uint16_t store_table_count(const Game *game);
void store_table_at(const TableOrder *order, uint16_t index, ListedTable *listed);

// ## The game in play
//
// For a match that has just been started. The plan and the match get a copy of their level that
// lasts until the next call, and the match is recorded.
void store_begin(Plan *plan, Match *match);

// Keeps it as an unfinished game. With `is_in_play`, it returns without waiting for the disk.
bool store_suspend(Plan *plan, const Match *match, bool is_in_play);

// Nobody overwrites what they did not read. If another window has gone on with the game, this one
// is now a game of its own, and gets a new id. `store_suspend` sees to that itself.
void store_claim(Plan *plan);

// It has ended, and its result is stored.
void store_finish(const Plan *plan);

// Keeps the recording as the last replay. One that was left in its countdown replaces none.
void store_save_replay(bool has_begun);

// ## Unfinished games
typedef struct {
    uint32_t id;
    const Game *game;
    const Mode *mode; // its newest version
    Text about, score;
} Unfinished;

// The latest, of one game or with NULL of any. A cartridge has no clock, and prefers `mode`'s.
bool store_latest(const Game *game, const Mode *mode, Unfinished *unfinished);

// Whether a game of this mode would take the place of another, as only on a cartridge.
bool store_would_replace(const Mode *mode, Unfinished *unfinished);

// Returns NULL, or why it cannot. The shell then starts the plan, and `store_restore` brings the
// match to where it was left.
const char *store_load(uint32_t id, const Shelf *shelf, Plan *plan);
void store_restore(Plan *plan, Match *match);

#endif
