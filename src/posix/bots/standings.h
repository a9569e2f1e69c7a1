// A tournament's results, and their table.
#ifndef POSIX_BOTS_STANDINGS_H
#define POSIX_BOTS_STANDINGS_H

#include <stdbool.h>

#include "posix/bots/rating.h"

enum { MAX_ENTRANTS = 16 };

// points[i][j] is what i took from j: 1 for a win, and a half for a draw.
typedef struct {
    uint8_t count;
    double points[MAX_ENTRANTS][MAX_ENTRANTS];
} Crosstable;

typedef struct {
    const char *name; // as it was typed
    uint8_t player;
    uint32_t wins, draws, losses, forfeits;
} Entrant;

typedef struct {
    Entrant entrants[MAX_ENTRANTS];
    Crosstable crosstable;
} Standings;

void standings_add(Standings *standings, uint8_t winner, uint8_t loser, bool is_draw);

// The best first.
void standings_print(const Standings *standings);
void standings_print_csv(const Standings *standings);

#endif
