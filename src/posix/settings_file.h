// The settings file, which both the user and the menus write.
#ifndef POSIX_SETTINGS_FILE_H
#define POSIX_SETTINGS_FILE_H

#include "posix/settings_text.h"

// Sets `shell.settings`. A bad line is warned of, and its setting keeps the default.
void settings_file_load(const Port *port, BindKeys *bind);

// Takes the settings as they are now for unchanged, so that what flags have set is not stored.
void settings_file_mark(void);

// Rewrites the lines of the settings that have changed since, and no others. Warns if it cannot.
void settings_file_save(const Port *port);

#endif
