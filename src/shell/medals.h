// The daily game's three targets. Computer players set them, so they are the same for everybody.
#ifndef SHELL_MEDALS_H
#define SHELL_MEDALS_H

#include "shell/state.h"

extern const char *const medal_words[MEDALS]; // from bronze up

// The score that earns each, on the day of a setup.
const uint16_t *medal_scores(const Setup *setup);

// How many of them a score reaches.
uint8_t medals_earned(const Setup *setup, uint16_t score);

// Like "Bronze 10, silver 30, gold 60".
void medals_describe(const Setup *setup, Text *text);

#endif
