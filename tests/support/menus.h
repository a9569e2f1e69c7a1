// Reading the terminal's screen and working its menus, whatever their spacing.
#ifndef TESTS_SUPPORT_MENUS_H
#define TESTS_SUPPORT_MENUS_H

#include "support/terminal.h"

// As `strstr` and `await`, but one space in the words stands for any number on the screen.
bool shows_words(Terminal *terminal, const char *words);
void await_words(Terminal *terminal, const char *words);

// Moves the cursor down to the line with a label; and presses Enter there.
void point_at(Terminal *terminal, const char *label);
void choose(Terminal *terminal, const char *label);

#endif
