// All the high-score tables as one text. docs/settings.md describes the format.
#ifndef STORE_SCORE_TEXT_H
#define STORE_SCORE_TEXT_H

#include "base/reader.h"
#include "store/table.h"

enum { SCORE_FILE_LIMIT = 4 * 1024 * 1024, TABLE_NAME_CAPACITY = 320 };

typedef struct {
    Slice name;
    Slice head, rows; // in the text: its first line with any comments above, and the lines below
    Table table;
    uint32_t replays[TABLE_ROWS]; // the number under which a port keeps each score's replay, or 0
} StoredTable;

// `table_add`, with the score's replay. Returns the replay that no score needs any more, or 0: that
// of a score that was pushed out, or this one if it did not qualify.
uint32_t stored_table_add(StoredTable *stored, const Outcome *outcome, uint32_t replay);
bool stored_table_has_replay(const StoredTable *stored, uint32_t replay);

// An empty text has no tables. The other functions take only text that has passed this.
bool scores_check(Slice text, Fault *fault);

// Calls `visit` for each table.
void scores_visit(Slice text, void (*visit)(const StoredTable *stored, void *context),
                  void *context);

// The name under which a setup's table is stored. Letter case and spacing do not count in it.
void scores_write_table_name(const Setup *setup, Writer *writer);
bool scores_names_equal(Slice name, Slice other);
const Game *scores_game_of(Slice name); // or NULL

// Writes a table's name as printable text, with single spaces.
void scores_write_name(Slice name, Writer *writer);

// The same for a menu, like "Duel, speed 5, 40x34, walls off, against hard, on Orchard".
void scores_write_title(Slice name, Writer *writer);

// A game's tables that have an entry, the last to change first. Past the end a table is empty.
uint16_t scores_count(Slice text, const Game *game);
void scores_at(Slice text, const Game *game, uint16_t index, StoredTable *stored);

// The table of a setup, which is empty if there is none yet.
void scores_find(Slice text, const Setup *setup, StoredTable *stored);

// Writes a copy of the text with an outcome added, and all else as it was.
// Returns what `stored_table_add` does.
uint32_t scores_add(Slice text, const Setup *setup, const Outcome *outcome, uint32_t replay,
                    Writer *writer);

// What names a replay's text among the scores: never 0.
uint32_t scores_replay_number(Slice replay);

#endif
