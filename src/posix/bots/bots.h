// Programs in seats. For each step a bot reads a line of JSON, and answers with a word of keys.
// docs/bots.md describes that.
#ifndef POSIX_BOTS_BOTS_H
#define POSIX_BOTS_BOTS_H

#include "match/match.h"

// While a bot thinks, its seat either waits for it, or is pending so that the screen stays alive.
typedef enum { BOTS_BLOCK, BOTS_PEND } BotWaiting;

// Takes the names in a setup that came from the command line for the commands to run, and leaves
// shorter names in their place. No other setup's names are ever run. `move_time` is in
// milliseconds.
void bots_allow(Setup *setup, uint32_t move_time, BotWaiting waiting);

// Ends the bots of the last match, and starts one for each PLAYER_PROGRAM of this, unless it is
// NULL.
void bots_seat(Match *match);

// A forfeit is a warning, unless this is told of it instead.
void bots_on_forfeit(void (*report)(uint8_t seat, const char *message));

#endif
