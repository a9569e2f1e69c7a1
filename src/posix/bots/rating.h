// Elo ratings from a tournament's results, by fitting the Bradley-Terry model to them all at once.
#ifndef POSIX_BOTS_RATING_H
#define POSIX_BOTS_RATING_H

#include <stdint.h>

enum { MAX_ENTRANTS = 16, MEAN_RATING = 1500 };

// points[i][j] is what i took from j: 1 for a win, and a half for a draw.
typedef struct {
    uint8_t count;
    double points[MAX_ENTRANTS][MAX_ENTRANTS];
} Crosstable;

// The 95% interval reaches `margin` to either side.
typedef struct {
    double elo, margin;
} Rating;

void rate(const Crosstable *table, Rating *ratings);

#endif
