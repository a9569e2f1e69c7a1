// # High-score tables
//
// Games share one only if they can be compared: the same rules, options, level
// and rivals. A store finds a table by those.
//
// Tables hold all progress too. A campaign's level has a table of its own, with its best results
// and its stars, and so has each day's daily game.
#ifndef STORE_TABLE_H
#define STORE_TABLE_H

#include "core/game.h"

enum { TABLE_ROWS = 5, INITIALS = 3 };

typedef struct {
    char initials[INITIALS + 1]; // each A to Z, 0 to 9 or '-'
    uint16_t points;
    uint32_t game_id; // tells one game from all others, however often it is suspended; or 0
} Score;

// An empty table is all zeros.
typedef struct {
    uint8_t count;
    Score scores[TABLE_ROWS]; // the best first; of equals, the earlier
    uint16_t wins, losses;    // against computer players
    uint8_t stars;            // the most that a game has earned
    bool is_practice;         // so was every game in it, and it counts for no progress
} Table;

// What one game adds to its table.
typedef struct {
    Score score; // with 0 points if there is none to enter
    bool won, lost;
    uint8_t stars;
    bool is_practice;
} Outcome;

void initials_copy(char *to, const char *from);

// The players in all seats but the first person's, in order. Returns how many there are.
uint8_t table_rivals(const Setup *setup, uint8_t rivals[MAX_SEATS]);

bool table_is_empty(const Table *table);

// The row that a game's score already stands in, or TABLE_ROWS.
uint8_t table_row_of(const Table *table, uint32_t game_id);

// The row that a score would take, or TABLE_ROWS if it does not qualify. A game has at most one
// row: its score replaces an earlier one that is no better.
uint8_t table_rank(const Table *table, const Score *score);

// Whether an unfinished game's score qualifies, and is more than the table has of that game.
bool table_is_behind(const Table *table, const Score *score);

// Returns the row that the score took, or TABLE_ROWS. The rows from there on move down by one, as
// far as the game's earlier row or the table's end.
uint8_t table_add(Table *table, const Outcome *outcome);

#endif
