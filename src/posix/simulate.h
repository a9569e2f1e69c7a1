// `twobit simulate` and `twobit arena`: computer players and bots, with no screen.
#ifndef POSIX_SIMULATE_H
#define POSIX_SIMULATE_H

#include "posix/command.h"

// A game in which no score changes for this many steps is cut off. That is eight times round the
// largest field. So is a classic game after this many in all, since it may have no end.
enum { STALLED_STEPS = 100000 };

// Plays one game to its end or until it is cut off, and returns its steps. The recording may be
// NULL.
uint32_t simulate_match(Match *match, const Setup *setup, Replay *recording);

// The same with another number in place of STALLED_STEPS.
uint32_t simulate_match_within(uint32_t patience, Match *match, const Setup *setup,
                               Replay *recording);

// These return the exit status. The first prints CSV, and the second the ratings of a round robin.
int simulate(const Command *command);
int arena(const Command *command);

#endif
