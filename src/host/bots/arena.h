// `twobit arena`: a round robin of bots and computer players.
#ifndef HOST_BOTS_ARENA_H
#define HOST_BOTS_ARENA_H

#include "host/command.h"

// Prints the ratings, and returns the exit status.
int arena(const Command *command);

#endif
