// The shell's settings as a flat list of named values, for ports that store them as text. Names
// outlast any change to the order of games, modes and options.
#ifndef SHELL_SETTING_LIST_H
#define SHELL_SETTING_LIST_H

#include "formats/names.h"
#include "shell/settings.h"

enum { SETTING_TEXT_CAPACITY = 56 };

typedef struct {
    char section[SETTING_TEXT_CAPACITY]; // "twobit", a game like "pong", or a mode like
                                         // "pong.modern"
    const char *key;
    Option option;

    // Its place in `shell.settings`: a value, a chosen field, or with neither the initials.
    uint16_t *value;
    const Level **level;

    const Game *game;
    const Shelf *shelf;
    const char *mode_names[MAX_MODES];
} Setting;

// Returns false past the end of the list.
bool setting_at(const Port *port, uint32_t index, Setting *setting);

bool setting_read(const Setting *setting, Slice text);
void setting_write(const Setting *setting, Writer *writer);
void setting_write_allowed(const Setting *setting, Writer *writer);

// Whether it has another value in an earlier copy of `shell.settings`.
bool setting_differs(const Setting *setting, const Settings *earlier);

#endif
