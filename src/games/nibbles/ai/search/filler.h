// # The player who fills the field
//
// Alone on an open field, the expert eats until no cell is left, in as few moves as it can. Read
// `streets.h` for why it never crashes, and then `rollout.h` and `route.h` for why it is quick.
#ifndef GAMES_NIBBLES_AI_SEARCH_FILLER_H
#define GAMES_NIBBLES_AI_SEARCH_FILLER_H

#include "games/nibbles/ai/search/route.h"

typedef struct {
    Route route;
    uint16_t moves_made; // of the route
} Filler;

// The arrow for the first snake, or 0 if the ground is no plain rectangle or no safe way is found.
uint8_t filler_policy(Filler *filler, const Nibbles *nibbles, Random *random);

#endif
