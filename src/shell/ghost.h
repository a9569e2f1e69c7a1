// # The ghost
//
// In the daily game, a level and Try to beat it, the run to beat plays beside the match: a friend's
// replay, or else the best in the table. It is a match of its own, which the view only points to.
#ifndef SHELL_GHOST_H
#define SHELL_GHOST_H

#include "shell/state.h"

#if HAS_GHOST
// Keeps a copy of a replay, for as long as the plan is a challenge.
void ghost_challenge(const Replay *replay);

// For the match that has just been started or restored. `rank` is the row of its table to beat.
void ghost_open(uint8_t rank);

// After each frame of the match; and how many more will not move the ghost.
void ghost_follow(void);
uint16_t ghost_quiet_frames(void);
#else
#define ghost_open(rank)
#define ghost_follow()
#define ghost_quiet_frames() SHELL_FOREVER
#endif

#endif
