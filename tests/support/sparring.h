// Two players of the duel that differ only in what they think of apples. Each searches a few moves
// ahead by the real rules, and counts the cells that it would reach before its rival.
#ifndef TESTS_SUPPORT_SPARRING_H
#define TESTS_SUPPORT_SPARRING_H

#include "core/game.h"

// The move of the one that seeks apples, in a duel of two.
uint8_t seeker_pad(const Setup *setup, const GameState *state, uint8_t seat, int depth);

// Plays so many matches from the setup's seed on, with the seats changed for each, and returns how
// many the one that seeks apples has won against the one that shuns them.
int seeker_wins(Setup setup, int depth, int matches);

#endif
