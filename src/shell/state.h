// The one view, and the ways to tell the port what has changed in it.
#ifndef SHELL_STATE_H
#define SHELL_STATE_H

#include "core/art.h"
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

typedef struct {
    const Port *port;
    uint8_t changes; // reach the view at the end of this frame, or of the next if none is running
    View view;
    Settings settings;
    Match match;
} Shell;

extern Shell shell;

void shell_sound(uint8_t sound);
void shell_set_note(const char *note);

#endif
