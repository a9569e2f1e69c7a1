// The settings file, which both the user and the menus write.
#ifndef HOST_SETTINGS_FILE_H
#define HOST_SETTINGS_FILE_H

#include "shell/shell.h"

// Takes a line of the section [keys]. On a mistake it returns false, and writes what is allowed.
typedef bool BindKeys(const char *action, const char *keys, char *why, size_t why_size);

// Sets `shell_settings`. Gives up on a mistake in the file.
void settings_file_load(const Port *port, BindKeys *bind);

// Takes the settings as they are now for unchanged, so that what flags have set is not stored.
void settings_file_mark(const Port *port);

// Rewrites the lines of the settings that have changed since, and no others. Warns if it cannot.
void settings_file_save(const Port *port);

#endif
