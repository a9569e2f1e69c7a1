// High-score tables. Games share one only if they can be compared: the same mode, options, level
// and rival. A port finds a table by those, and stores it in its own way.
#ifndef SHELL_TABLE_H
#define SHELL_TABLE_H

#include "core/game.h"

enum { TABLE_ROWS = 5, INITIALS = 3 };

typedef struct {
    char initials[INITIALS + 1]; // each A to Z, 0 to 9 or '-'
    uint16_t points;
} Score;

// An empty table is all zeros.
typedef struct {
    uint8_t count;
    Score scores[TABLE_ROWS]; // the best first; of equals, the earlier
    uint16_t wins, losses;    // against a computer player
} Table;

// What one game adds to its table.
typedef struct {
    Score score; // with 0 points if there is none to enter
    bool won, lost;
} Outcome;

// Whom the person played against: a computer player, PLAYER_HUMAN or PLAYER_NONE.
uint8_t table_rival(const Setup *setup);

// The row that these points would take, or TABLE_ROWS if they do not qualify.
uint8_t table_rank(const Table *table, uint16_t points);

// Returns the row that the score took, or TABLE_ROWS.
uint8_t table_add(Table *table, const Outcome *outcome);

#endif
