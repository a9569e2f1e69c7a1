// The sequential probability ratio test, as chess programmers use it: play until the games say
// whether a lead is nearer `elo0` or `elo1`. If it is either, the test errs one time in twenty.
//
// The two games of a seed share their luck, so they count as one pair, which scores from 0 to 4
// half points.
#ifndef POSIX_ARENA_SPRT_H
#define POSIX_ARENA_SPRT_H

#include <stdint.h>

enum { PAIR_SCORES = 5 };

typedef struct {
    double elo0, elo1;
} Sprt;

// The test accepts `elo1` at this log-likelihood ratio, and `elo0` at its negative.
#define SPRT_BOUND 2.9444389791664403 // log(0.95 / 0.05)

// `pairs` has how many made each score.
double sprt_ratio(const Sprt *sprt, const uint32_t pairs[PAIR_SCORES]);

#endif
