// What the menus set, for the port to store. A port that loads them checks each value's range.
// Capacities shape these structs, so they are never stored as they are.
#ifndef SHELL_SETTINGS_H
#define SHELL_SETTINGS_H

#include "shell/port.h"

// Of the newest version of a mode.
typedef struct {
    uint16_t values[MAX_OPTIONS];
    uint16_t players[MAX_SEATS];
    const Level *level; // the chosen field, or NULL
} ModeSettings;

typedef struct {
    uint16_t mode;
    ModeSettings modes[MAX_MODES];
} GameSettings;

typedef struct {
    GameSettings games[MAX_GAMES];   // in the order of `games`
    uint16_t port[MAX_PORT_OPTIONS]; // in the order of the port's options
    char initials[INITIALS + 1];     // the last ones entered
} Settings;

extern Settings shell_settings;

void settings_reset(const Port *port);

// What is stored for any version of a setup's mode.
ModeSettings *settings_of(const Setup *setup);

// Gives a setup the stored options, players and field, as far as its version of the rules has them.
void settings_recall(Setup *setup);

// The fields to choose from: number 0 is NULL, the mode's own. The game's levels follow, and then
// the user's, up to the next NULL.
const Level *settings_level_at(const Storage *storage, const Game *game, uint8_t number);

#endif
