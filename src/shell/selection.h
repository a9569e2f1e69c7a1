// What the menus have chosen, and Play would start. It differs from the settings where a command
// line or a continued game has set something for this run only.
#ifndef SHELL_SELECTION_H
#define SHELL_SELECTION_H

#include "shell/port.h"

typedef struct {
    Setup setup;              // not yet validated
    const Campaign *campaign; // the user's, or NULL
    bool seed_is_fixed;
} Selection;

extern Selection selection;

// Whether this machine can play it.
bool mode_is_offered(const Mode *mode);

// The setup that choosing a game or a mode would give, from the settings.
void setup_for_game(Setup *setup, const Game *game);
void setup_for_mode(Setup *setup, const Game *game, const Mode *mode);

void select_game(const Game *game);
void select_mode(const Mode *mode);

// Takes over a whole setup. A campaign's level is looked for among the user's campaigns.
void select_setup(const Setup *setup);

const Campaign *campaign_at(uint8_t index); // one of the user's, or NULL

#endif
