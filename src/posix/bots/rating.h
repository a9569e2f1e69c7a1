// Elo ratings, by fitting the Bradley-Terry model to all results at once. It serves an arena, where
// a few players all meet often, and a server, where most of thousands never meet.
#ifndef POSIX_BOTS_RATING_H
#define POSIX_BOTS_RATING_H

#include <stdbool.h>
#include <stdint.h>

enum { MEAN_RATING = 1500 };

// All the games between two players, who are known by their index among the ratings. A pair may
// have several meetings, but among more than 64 players its intervals are better with one.
typedef struct {
    uint32_t first, second;
    double points; // the first's: 1 for a win, and a half for a draw
    double games;
} Meeting;

// The 95% interval reaches `margin` to either side.
typedef struct {
    double elo, margin;
} Rating;

// Fails only for lack of memory. Any thread may call it.
bool rate(const Meeting *meetings, uint32_t meeting_count, Rating *ratings, uint32_t player_count);

#endif
