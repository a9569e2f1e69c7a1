// What the menus have set, in `shell.settings`.
#ifndef SHELL_SETTINGS_H
#define SHELL_SETTINGS_H

#include "shell/state.h"

void settings_reset(const Port *port);

// What is stored for any version of a setup's mode.
ModeSettings *settings_of(const Setup *setup);

// Gives a setup the stored options, players and field, as far as its version of the rules has them.
void settings_recall(Setup *setup);

// The fields to choose from: number 0 is NULL, the mode's own. The game's levels follow, and then
// the user's, up to the next NULL.
const Level *settings_level_at(const Shelf *shelf, const Game *game, uint8_t number);

#endif
