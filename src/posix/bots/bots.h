// Bots in the seats of a match on this machine, which waits for their answers.
#ifndef POSIX_BOTS_BOTS_H
#define POSIX_BOTS_BOTS_H

#include "posix/bots/bot.h"

// While a bot thinks, its seat either waits for it, or is pending so that the screen stays alive.
// A forfeit is a warning, except in the last style.
typedef enum { BOTS_BLOCK, BOTS_PEND, BOTS_BLOCK_SILENTLY } BotWaiting;

// Takes the names in a setup that came from the command line for the commands to run, and leaves
// shorter names in their place. No other setup's names are ever run.
void bots_allow(Setup *setup, BotTimes times, BotWaiting waiting);

// Ends the bots of the last match, and starts one for each PLAYER_PROGRAM of this, unless it is
// NULL.
void bots_seat(Match *match);

// It can be renamed before a match, and looked at afterwards.
Bot *bot_in_seat(uint8_t seat);

#endif
