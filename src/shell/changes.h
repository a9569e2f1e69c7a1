// The one view, and the ways to tell the port what has changed in it.
#ifndef SHELL_CHANGES_H
#define SHELL_CHANGES_H

#include "core/art.h"
#include "core/game.h"

extern View shell_view;

// CHANGED_ bits that reach the view at the end of this frame, or of the next if none is running.
extern uint8_t shell_changes;

void shell_sound(uint8_t sound);
void shell_set_note(const char *note);

#endif
