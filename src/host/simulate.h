// `twobit simulate`: computer players with no screen.
#ifndef HOST_SIMULATE_H
#define HOST_SIMULATE_H

#include "core/game.h"

// A game in which neither score changes for this many steps is cut off. That is eight times round
// the largest field.
enum { STALLED_STEPS = 100000 };

// Plays one game to its end or until it stalls, and returns its steps.
uint32_t simulate_game(const Setup *setup, GameState *state);

// Prints CSV, and returns the exit status.
int simulate(const Setup *first, uint32_t game_count);

#endif
