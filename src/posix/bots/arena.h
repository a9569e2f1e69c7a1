// `twobit arena`: a round robin of bots and computer players.
#ifndef POSIX_BOTS_ARENA_H
#define POSIX_BOTS_ARENA_H

#include "posix/command.h"

// Prints the ratings, and returns the exit status.
int arena(const Command *command);

#endif
