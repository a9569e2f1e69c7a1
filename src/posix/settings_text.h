// The text of the settings file, which is INI. docs/settings.md describes it.
#ifndef POSIX_SETTINGS_TEXT_H
#define POSIX_SETTINGS_TEXT_H

#include <stddef.h>

#include "shell/setting_list.h"

enum { SETTINGS_VERSION = 1, SETTINGS_FILE_LIMIT = 256 * 1024 };

// Takes a line of the section [keys]. On a mistake it returns false, and writes what is allowed.
typedef bool BindKeys(const char *action, const char *keys, char *why, size_t why_size);

// Sets `shell.settings` from every good line. Returns how many are bad, with the first one's fault.
uint32_t settings_text_read(Slice text, const Port *port, BindKeys *bind, ParseError *error);

// Writes a copy of the text in which one setting has its present value, and all else is as it was.
// Fails for what is not text, and for a newer format.
bool settings_text_edit(Slice text, const Setting *setting, Writer *writer, ParseError *error);

#endif
