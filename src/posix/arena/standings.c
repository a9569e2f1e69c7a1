#include "posix/arena/standings.h"

#include <math.h>
#include <stdlib.h>

// ## Adding a game
static void compare(Standings *standings, uint8_t first, uint8_t second, int64_t lead) {
    double points = lead > 0 ? 1 : lead < 0 ? 0 : 0.5;
    standings->points[first][second] += points;
    standings->points[second][first] += 1 - points;
}

// The entrants play a seed in their order, so all before this one have just played it.
static void add_score(Standings *standings, uint8_t entrant, uint32_t score) {
    Tally *tally = &standings->tallies[entrant];
    bool is_first = standings->games < standings->tournament->count;
    tally->last_score = score;
    tally->worst_score = is_first || score < tally->worst_score ? score : tally->worst_score;
    tally->best_score = score > tally->best_score ? score : tally->best_score;
    tally->sum += score;
    tally->sum_of_squares += (double)score * score;
    for (uint8_t other = 0; other < entrant; other++) {
        compare(standings, entrant, other, (int64_t)score - standings->tallies[other].last_score);
    }
}

// Whoever forfeits is last. Below a winner, the others stand as their scores do.
static int64_t merit_of(const GameResult *result, uint8_t side) {
    return result->sides[side].has_forfeited ? -1
           : result->winner == NO_SEAT       ? 0
           : result->winner == side          ? INT32_MAX
                                             : (int64_t)result->sides[side].score;
}

static void add_pair(Standings *standings) {
    double points = standings->points[0][1];
    standings->pairs[lround(2 * (points - standings->points_before_pair))]++;
    standings->points_before_pair = points;
    standings->ratio = sprt_ratio(&standings->tournament->sprt, standings->pairs);
}

void standings_add(Standings *standings, const GameResult *result) {
    const Tournament *tournament = standings->tournament;
    Pairing pairing = tournament_pairing(tournament, standings->games);
    for (uint8_t side = 0; side < tournament->sides; side++) {
        Tally *tally = &standings->tallies[pairing.entrants[side]];
        bool has_lost = tournament_has_lost(tournament, result, side);
        tally->wins += result->winner == side;
        tally->draws += result->winner != side && !has_lost;
        tally->losses += has_lost;
        tally->forfeits += result->sides[side].has_forfeited;
        tally->notable_losses += tournament_keeps_loss(tournament, &pairing, result, side);
        tally->moves += result->sides[side].moves;
        tally->microseconds += result->sides[side].microseconds;
        for (uint8_t other = 0; other < side; other++) {
            compare(standings, pairing.entrants[side], pairing.entrants[other],
                    merit_of(result, side) - merit_of(result, other));
        }
    }
    if (tournament->sides == 1) {
        add_score(standings, pairing.entrants[0], result->sides[0].score);
    }
    if (++standings->games % 2 == 0 && tournament->has_sprt) {
        add_pair(standings);
    }
}

bool standings_have_verdict(const Standings *standings) {
    return fabs(standings->ratio) >= SPRT_BOUND;
}

bool standings_are_final(const Standings *standings) {
    return standings->games >= tournament_games(standings->tournament) ||
           standings_have_verdict(standings);
}

// ## Ratings
//
// The quantile is Student's, by the first terms of its series, since there may be few games.
static Rating mean_score(const Tally *tally) {
    double count = tally->wins + tally->losses;
    if (count < 2) {
        return (Rating){tally->sum, INFINITY};
    }
    double mean = tally->sum / count;
    double freedom = count - 1;
    double variance = fmax(0, tally->sum_of_squares - mean * tally->sum) / freedom;
    double quantile =
        1.96 + (2.372 + (2.823 + (2.556 + 1.589 / freedom) / freedom) / freedom) / freedom;
    return (Rating){mean, quantile * sqrt(variance / count)};
}

// The comparisons within one game of n sides depend on each other. Among equals they vary
// (n + 1) / 3 times as much as separate games would, so each counts that much less.
void standings_rate(const Standings *standings, Rating *ratings) {
    const Tournament *tournament = standings->tournament;
    double weight = 3.0 / (tournament->sides + 1);
    Meeting meetings[MAX_ENTRANTS * MAX_ENTRANTS / 2];
    uint32_t count = 0;
    for (uint32_t i = 0; i < tournament->count; i++) {
        ratings[i] = mean_score(&standings->tallies[i]);
        for (uint32_t j = 0; j < i; j++) {
            double played = standings->points[i][j] + standings->points[j][i];
            meetings[count++] = (Meeting){i, j, weight * standings->points[i][j], weight * played};
        }
    }
    if (tournament->sides > 1 && !rate(meetings, count, ratings, tournament->count)) {
        fatal(EXIT_FAILURE, "out of memory");
    }
}
