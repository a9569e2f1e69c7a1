// The whole window: the shell's view, with a row for notes and one for hints under it.
#ifndef PORTS_TERMINAL_SCREEN_H
#define PORTS_TERMINAL_SCREEN_H

#include <stdbool.h>

// After each frame. Changes add up until they are drawn.
void screen_note_changes(void);
void screen_invalidate(void);

// Draws, if anything has changed and the terminal can take it.
void screen_draw(void);

// Whether it will change by itself in the next frames.
bool screen_is_animating(void);

bool screen_fits(void);

// Shows a warning or a confirmation for a few seconds. Users' text is safe in it.
void screen_say(const char *text);

#endif
