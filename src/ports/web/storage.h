// The browser's storage: the store's medium, and the settings. docs/browser.md describes the keys.
#ifndef PORTS_WEB_STORAGE_H
#define PORTS_WEB_STORAGE_H

#include "shell/shell.h"
#include "store/medium.h"

extern const Medium browser_medium;

void settings_load(const Port *port);
void settings_save(const Port *port);

// A fault's line and cause. The text holds until the next call.
const char *error_text(const ParseError *error);

#endif
