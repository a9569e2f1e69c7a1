// Sequential tests of simulated players, whose true lead is known.
#ifndef TESTS_SUPPORT_SPRT_TRIALS_H
#define TESTS_SUPPORT_SPRT_TRIALS_H

#include <math.h>
#include <stdlib.h>

#include "posix/arena/sprt.h"

typedef struct {
    double share_wrong, mean_games;
} Trials;

// A share of the seeds, `decided`, gives the win to the same side in both games, and a share of the
// other games is drawn. Neither changes the mean score.
static inline Trials run_trials(Sprt sprt, double lead, double decided, double drawn, int runs) {
    unsigned short seed[3] = {4, 5, 6};
    double score = 0.5 + (1 / (1 + pow(10, -lead / 400)) - 0.5) / (1 - decided);
    Trials trials = {0};
    for (int run = 0; run < runs; run++) {
        uint32_t pairs[PAIR_SCORES] = {0};
        double ratio = 0;
        while (fabs(ratio) < SPRT_BOUND) {
            int halves = 0;
            for (int game = 0; game < 2; game++) {
                double luck = erand48(seed);
                halves += (luck < score - drawn / 2) + (luck < score + drawn / 2);
            }
            pairs[erand48(seed) < decided ? 2 : halves]++;
            ratio = sprt_ratio(&sprt, pairs);
            trials.mean_games += 2.0 / runs;
        }
        trials.share_wrong += ((ratio > 0) != (lead == sprt.elo1)) / (double)runs;
    }
    return trials;
}

#endif
