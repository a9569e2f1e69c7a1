// The arena's statistics, against simulated players whose true strengths are known.
#include <math.h>

#include "posix/arena/standings.h"
#include "support/sprt_trials.h"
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

// Each draws a performance from the Gumbel distribution, so that any two compare as Elo says.
TEST(a_free_for_all_has_honest_intervals_and_fair_seats) {
    enum { RUNS = 300 };
    const double elos[] = {1400, 1600, 1450, 1550, 1500};
    for (uint8_t sides = 3; sides <= 4; sides++) {
        static Tournament tournament;
        tournament =
            (Tournament){.count = 5, .sides = sides, .groups = sides == 3 ? 10 : 5, .seeds = 12};
        double covered = 0;
        int follows[MAX_SEATS][5][5] = {0};
        for (int run = 0; run < RUNS; run++) {
            Standings standings = {.tournament = &tournament};
            while (!standings_are_final(&standings)) {
                Pairing pairing = tournament_pairing(&tournament, standings.games);
                GameResult result = {0};
                for (uint8_t side = 0; side < sides; side++) {
                    double luck = -log(-log(erand48(seed))) * 400 / log(10);
                    result.sides[side].score =
                        (uint32_t)(10 * (elos[pairing.entrants[side]] + luck));
                    result.winner = result.sides[side].score > result.sides[result.winner].score
                                        ? side
                                        : result.winner;
                    follows[side][pairing.entrants[side]][pairing.entrants[(side + 1) % sides]]++;
                }
                standings_add(&standings, &result);
            }
            Rating ratings[5];
            standings_rate(&standings, ratings);
            covered += share_covered(elos, ratings, 5) / RUNS;
        }
        EXPECT(covered > 0.93 && covered < 0.97, "%f with %u sides", covered, sides);
        for (int i = 0; i < sides * 25; i++) {
            assert_int_equal(follows[i / 25][i / 5 % 5][i % 5],
                             i / 5 % 5 == i % 5 ? 0 : follows[0][0][1]);
        }
    }
}

// The figures are those of fastchess's logistic model.
TEST(the_sequential_test_agrees_with_the_chess_programmers) {
    assert_float_equal(sprt_ratio(&(Sprt){0.5, 2.5}, (uint32_t[]){223, 9863, 21279, 10037, 246}),
                       -3.07, 0.01);
    assert_float_equal(sprt_ratio(&(Sprt){0, 2}, (uint32_t[]){871, 26175, 55983, 26678, 821}),
                       -4.98, 0.01);
    assert_true(sprt_ratio(&(Sprt){0, 20}, (uint32_t[]){0, 0, 100, 0, 0}) < -SPRT_BOUND); // twins
}

TEST(it_errs_about_one_time_in_twenty_even_where_seeds_decide_most_games) {
    for (int i = 0; i < 4; i++) {
        Trials trials = run_trials((Sprt){0, 60}, i % 2 ? 60 : 0, i < 2 ? 0 : 0.6, 0.1, 600);
        EXPECT(trials.share_wrong > 0.02 && trials.share_wrong < 0.075, "%d: %f", i,
               trials.share_wrong);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_intervals_of_a_round_robin_hold_the_truth_19_times_in_20),
        cmocka_unit_test(so_do_those_of_a_crowd_that_meets_at_random),
        cmocka_unit_test(little_evidence_gives_a_modest_rating_and_a_wide_interval),
        cmocka_unit_test(a_free_for_all_has_honest_intervals_and_fair_seats),
        cmocka_unit_test(the_sequential_test_agrees_with_the_chess_programmers),
        cmocka_unit_test(it_errs_about_one_time_in_twenty_even_where_seeds_decide_most_games),
    };
    return cmocka_run_group_tests_name("unit: rating", tests, NULL, NULL);
}
