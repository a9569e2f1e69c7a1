// How far the player has come, as the high-score tables tell it.
#ifndef SHELL_PROGRESS_H
#define SHELL_PROGRESS_H

#include "shell/port.h"

#define IS_CAMPAIGN(mode) ((mode)->level_name != NULL)

// These take a setup of a campaign's mode, with the user's campaign or NULL for the mode's own.
// Levels are counted from 1.
uint8_t level_count(const Setup *setup, const Campaign *campaign);
uint8_t level_number(const Setup *setup, const Campaign *campaign);
void level_select(Setup *setup, const Campaign *campaign, uint8_t number);
const char *level_title(const Setup *setup);
const char *level_hint(const Setup *setup); // or NULL

// The level after the last that has a star. All up to it are unlocked.
uint8_t level_furthest(const Setup *setup, const Campaign *campaign);

// The table of a setup, as it would be with a person in the first seat.
void progress_read(const Setup *setup, Table *table);

// For the daily game: today's date, the setup's as text, and how many days in a row have a score.
// A day that has none yet does not break the run before it.
void daily_select_today(Setup *setup);
void daily_write_date(const Setup *setup, Text *text);
uint16_t daily_streak(const Setup *setup);

#endif
