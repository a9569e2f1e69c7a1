// The shell's settings as a flat list of named values, for ports that store them as text. Names
// outlast any change to the order of games, modes and options.
#ifndef FORMATS_SETTING_LIST_H
#define FORMATS_SETTING_LIST_H

#include "formats/names.h"
#include "shell/shell.h"

enum { SETTING_TEXT_CAPACITY = 48 };

typedef struct {
    char section[SETTING_TEXT_CAPACITY]; // "twobit", a game like "pong", or a mode like
                                         // "pong.modern"
    const char *key;
    Option option;
    uint16_t *value; // in `shell_settings`; NULL for the initials
    const char *mode_names[MAX_MODES];
} Setting;

// Returns false past the end of the list.
bool setting_at(const Port *port, uint32_t index, Setting *setting);

bool setting_read(const Setting *setting, Slice text);
void setting_write(const Setting *setting, Writer *writer);
void setting_write_allowed(const Setting *setting, Writer *writer);

// Whether it has another value in an earlier copy of `shell_settings`.
bool setting_differs(const Setting *setting, const Settings *earlier);

// Gives the shell's settings, and the port's, their usual values.
void settings_reset(const Port *port);

#endif
