// The arena's statistics, against simulated players whose true strengths are known.
#include <math.h>

#include "posix/bots/rating.h"
#include "support/testing.h"

static unsigned short seed[3] = {1, 2, 3};

static Meeting meet(const double *elos, uint32_t first, uint32_t second, int games) {
    Meeting meeting = {first, second, 0, games};
    double chance = 1 / (1 + pow(10, (elos[second] - elos[first]) / 400));
    for (int i = 0; i < games; i++) {
        meeting.points += erand48(seed) < chance;
    }
    return meeting;
}

static double share_covered(const double *elos, const Rating *ratings, uint32_t count) {
    double covered = 0;
    for (uint32_t i = 0; i < count; i++) {
        covered += fabs(ratings[i].elo - elos[i]) <= ratings[i].margin;
    }
    return covered / count;
}

TEST(the_intervals_of_a_round_robin_hold_the_truth_19_times_in_20) {
    enum { RUNS = 1000 };
    const double elos[] = {1400, 1600, 1200, 1800, 1500};
    for (uint32_t count = 2; count <= COUNT(elos); count += 3) {
        double covered = 0;
        for (int run = 0; run < RUNS; run++) {
            Meeting meetings[10];
            uint32_t met = 0;
            for (uint32_t i = 0; i < count; i++) {
                for (uint32_t j = 0; j < i; j++) {
                    meetings[met++] = meet(elos, i, j, 100);
                }
            }
            Rating ratings[COUNT(elos)];
            assert_true(rate(meetings, met, ratings, count));
            covered += share_covered(elos, ratings, count) / RUNS;
        }
        EXPECT(covered > 0.93 && covered < 0.97, "%f of %u players", covered, count);
    }
}

TEST(so_do_those_of_a_crowd_that_meets_at_random) {
    enum { PLAYERS = 2000, MEETINGS = 20000 };
    static double elos[PLAYERS];
    static Meeting meetings[MEETINGS];
    static Rating ratings[PLAYERS];
    for (uint32_t i = 0; i < PLAYERS; i++) {
        elos[i] = 1200 + 600.0 * i / PLAYERS;
    }
    for (uint32_t i = 0; i < MEETINGS; i++) {
        uint32_t first = (uint32_t)nrand48(seed) % PLAYERS;
        meetings[i] = meet(elos, first, (first + 1 + nrand48(seed) % (PLAYERS - 1)) % PLAYERS, 2);
    }
    assert_true(rate(meetings, MEETINGS, ratings, PLAYERS));
    double covered = share_covered(elos, ratings, PLAYERS);
    EXPECT(covered > 0.92 && covered < 0.97, "%f", covered);
}

TEST(little_evidence_gives_a_modest_rating_and_a_wide_interval) {
    const Meeting meetings[] = {{0, 1, 1, 1}, {2, 3, 500, 1000}, {4, 5, 0, 1000000}};
    const uint32_t counts[] = {7, 1000};
    for (size_t i = 0; i < COUNT(counts); i++) {
        static Rating ratings[1000];
        assert_true(rate(meetings, COUNT(meetings), ratings, counts[i]));
        assert_in_range(ratings[0].elo, 1630, 1632);
        assert_in_range(ratings[1].elo, 1368, 1370);
        assert_in_range(ratings[5].elo, 2000, 3000);
        assert_int_equal(lround(ratings[6].elo), MEAN_RATING);
        // Two who only ever meet each other could be anywhere among the rest.
        for (uint32_t player = 0; player < 7; player++) {
            EXPECT(ratings[player].margin > 400, "%u: %f", player, ratings[player].margin);
        }
    }
    assert_true(rate(NULL, 0, NULL, 0));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_intervals_of_a_round_robin_hold_the_truth_19_times_in_20),
        cmocka_unit_test(so_do_those_of_a_crowd_that_meets_at_random),
        cmocka_unit_test(little_evidence_gives_a_modest_rating_and_a_wide_interval),
    };
    return cmocka_run_group_tests_name("unit: rating", tests, NULL, NULL);
}
