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

// Short initials are filled up with dashes.
bool initials_read(Slice text, char initials[INITIALS + 1]);

// ## Names
//
// The name under which a setup's table is stored. Letter case and spacing do not count in it.
void scores_write_table_name(const Setup *setup, Writer *writer);
bool scores_names_equal(Slice name, Slice other);
uint32_t scores_name_hash(Slice name);
const Game *scores_game_of(Slice name); // or NULL
const Mode *scores_mode_of(Slice name); // its newest version, or NULL

// Writes a table's name as printable text, with single spaces; and in words, for a menu.
void scores_write_name(Slice name, Writer *writer);
void scores_write_title(Slice name, Writer *writer);

// ## Texts
//
// An empty text has no tables. A damaged one has lines that cannot be read, and the error names the
// first. One that is unreadable, as a newer twobit's is, must be left as it is.
typedef enum { SCORES_WHOLE, SCORES_DAMAGED, SCORES_UNREADABLE } ScoresCondition;
typedef void VisitTable(const StoredTable *stored, void *context);

// Calls `visit` for each table, with as much of it as can be read.
ScoresCondition scores_read(Slice text, VisitTable *visit, void *context, ParseError *error);

// Writes a copy that is whole, in which the lines that cannot be read are comments.
ScoresCondition scores_mend(Slice text, Writer *writer, ParseError *error);

// Writes a copy of a whole text with an outcome added to a table, and all else as it was.
void scores_add(Slice text, Slice name, const Outcome *outcome, uint32_t replay, Writer *writer);

// Of two copies of one window's scores.
bool scores_is_later_copy(Slice text, Slice other);

// A checksum that is 0 only for an empty text. It is the number under which a replay is kept.
uint32_t scores_text_sum(Slice text);

#endif
