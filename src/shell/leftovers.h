// A key that is still down when a match ends goes on repeating, and would type initials or choose
// from the menu that comes next. These functions hold such keys back until they have been let go.
#ifndef SHELL_LEFTOVERS_H
#define SHELL_LEFTOVERS_H

#include "core/pad.h"

// For each frame of a match's ending.
void leftovers_note(uint8_t buttons, char typed);

// For each frame of a menu. Takes them out of its input.
void leftovers_remove(uint8_t *pressed, char *typed);

bool leftovers_remain(void);

#endif
