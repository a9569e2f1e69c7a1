// The sum of a tournament's games so far.
#ifndef POSIX_ARENA_STANDINGS_H
#define POSIX_ARENA_STANDINGS_H

#include "posix/arena/tournament.h"
#include "posix/bots/rating.h"

typedef struct {
    uint32_t wins, draws, losses, forfeits;
    uint32_t notable_losses; // see `tournament_keeps_loss`
    double moves, microseconds;

    // Of solo games.
    uint32_t last_score, worst_score, best_score;
    double sum, sum_of_squares;
} Tally;

// It begins as zeros, with its tournament.
typedef struct {
    const Tournament *tournament;
    uint32_t games;
    Tally tallies[MAX_ENTRANTS];

    // What one took from another: 1 for finishing ahead, and a half for a tie.
    double points[MAX_ENTRANTS][MAX_ENTRANTS];

    // Of a sequential test, as its first entrant sees it.
    uint32_t pairs[PAIR_SCORES];
    double points_before_pair, ratio;
} Standings;

// Takes the result of the game whose number is `games`.
void standings_add(Standings *standings, const GameResult *result);

bool standings_have_verdict(const Standings *standings);
bool standings_are_final(const Standings *standings);

// One for each entrant. After solo games, the mean score stands in the rating's place.
void standings_rate(const Standings *standings, Rating *ratings);

#endif
