// A lead fixes only the mean score of a pair, and not how the five scores are spread. So each
// hypothesis gets the spread that suits the games best among those with its mean, which makes this
// the "generalized" test.
#include "posix/arena/sprt.h"

#include <math.h>

enum { BISECTIONS = 40 };

// A score that has not been seen must stay possible.
static double count_of(uint32_t pairs) {
    return pairs > 0 ? pairs : 0.001;
}

// By Lagrange's method, the best spread gives a score that lies d above the mean its observed share
// divided by 1 + slope * d, for the one slope that makes the mean come out right. Returns the
// log-likelihood, less that of the observed shares.
static double best_fit(double elo, const uint32_t pairs[PAIR_SCORES]) {
    double mean = 1 / (1 + pow(10, -elo / 400));
    double low = -1 / (1 - mean);
    double high = 1 / mean;
    for (int i = 0; i < BISECTIONS; i++) {
        double slope = (low + high) / 2;
        double excess = 0;
        for (int score = 0; score < PAIR_SCORES; score++) {
            double distance = score / 4.0 - mean;
            excess += count_of(pairs[score]) * distance / (1 + slope * distance);
        }
        *(excess > 0 ? &low : &high) = slope;
    }
    double fit = 0;
    for (int score = 0; score < PAIR_SCORES; score++) {
        fit -= count_of(pairs[score]) * log(1 + (low + high) / 2 * (score / 4.0 - mean));
    }
    return fit;
}

double sprt_ratio(const Sprt *sprt, const uint32_t pairs[PAIR_SCORES]) {
    return best_fit(sprt->elo1, pairs) - best_fit(sprt->elo0, pairs);
}
