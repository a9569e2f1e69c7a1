// The whole screen: the shell's view, with hints about the keys under it.
#ifndef PORTS_TERMINAL_SCREEN_H
#define PORTS_TERMINAL_SCREEN_H

#include <stdbool.h>
#include <stdint.h>

// After each frame. Changes add up until they are drawn.
void screen_note_changes(void);

// The next picture is drawn from nothing.
void screen_invalidate(void);

void screen_set_note(const char *text);
void screen_set_explanation(const char *text);

// Draws what has changed, if the terminal can take it.
void screen_draw(void);

bool screen_fits(void);

// For the mouse: the game's pixel row at a row of the window; the menu's line and button at a
// place.
uint8_t screen_pixel_row(uint16_t row);
bool screen_line_at(uint16_t column, uint16_t row, uint8_t *line, uint8_t *button);

#endif
