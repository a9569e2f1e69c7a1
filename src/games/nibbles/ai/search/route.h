// # The way to the next apple
//
// The shortest way is seldom the best, because the body that it leaves behind is in the way of the
// apples after it. So many ways are tried, and the cheapest is kept.
#ifndef GAMES_NIBBLES_AI_SEARCH_ROUTE_H
#define GAMES_NIBBLES_AI_SEARCH_ROUTE_H

#include "games/nibbles/ai/search/rollout.h"

typedef struct {
    CellIndex path[1 + MAX_ROLLOUT_MOVES]; // where the head is, and then after each move
    uint16_t moves;                        // 0 if every way that was tried ends in a crash
    bool eats;
    int32_t cost, cost_so_far; // with and without the cost to come

    // Room for the search.
    Rollout rollout;
    uint16_t to_apple[OUTSIDE + 1];
    uint8_t exit_taken[OUTSIDE + 1]; // by the best route, or EXITS where it does not pass
} Route;

// Finds a route for a snake that has done growing. `off_street` is what `streets_fit` returned for
// the rollout's streets. A route that finds no apple just keeps the snake alive.
void route_find(Route *route, const Nibbles *nibbles, uint16_t off_street, Random *random);

// Where the tail is after so many moves of the route.
static inline CellIndex route_tail(const Route *route, uint16_t moves) {
    const Rollout *rollout = &route->rollout;
    return moves < rollout->length ? rollout->trail[1 + moves]
                                   : route->path[1 + moves - rollout->length];
}

#endif
