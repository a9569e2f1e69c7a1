// How far the player has come, as the high-score tables tell it.
#ifndef SHELL_PROGRESS_H
#define SHELL_PROGRESS_H

#include "shell/state.h"

// The table of a setup, as it would be with a person in the first seat.
void progress_read(const Setup *setup, Table *table);

// In a campaign: the first level that has yet to be won, or else the last. All up to it are open.
uint8_t level_furthest(const Plan *plan);

// For the daily game: today's date, and how many days in a row up to the setup's were played on the
// day. One that has no score yet does not break the run before it.
void daily_select_today(Setup *setup);
uint16_t daily_streak(const Setup *setup);
void daily_go_back(Setup *setup); // by one day

// Moves a plan on to where the player has come: the furthest level, or today.
void progress_catch_up(Plan *plan);

// Whether it is a locked level, a level outside any campaign, or another day's daily game.
bool progress_is_out_of_turn(const Plan *plan);

#endif
