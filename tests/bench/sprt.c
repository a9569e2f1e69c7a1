// How often the arena's sequential test errs, and how many games it takes.
#include <stdio.h>

#include "support/sprt_trials.h"

int main(void) {
    enum { RUNS = 4000 };
    const struct {
        Sprt sprt;
        double decided, drawn;
    } cases[] = {
        {{0, 20}, 0, 0}, {{0, 20}, 0.6, 0}, {{0, 20}, 0, 0.5}, {{-50, 0}, 0, 0}, {{0, 200}, 0, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Sprt sprt = cases[i].sprt;
        Trials low = run_trials(sprt, sprt.elo0, cases[i].decided, cases[i].drawn, RUNS);
        Trials high = run_trials(sprt, sprt.elo1, cases[i].decided, cases[i].drawn, RUNS);
        printf(
            "--sprt %g,%g, %.0f%% of seeds decided, %.0f%% drawn: wrong %.1f%% and %.1f%% of %d, "
            "in %.0f games\n",
            sprt.elo0, sprt.elo1, 100 * cases[i].decided, 100 * cases[i].drawn,
            100 * low.share_wrong, 100 * high.share_wrong, RUNS,
            (low.mean_games + high.mean_games) / 2);
    }
    return 0;
}
