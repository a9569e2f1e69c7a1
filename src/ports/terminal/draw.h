// The parts of the screen. The window's last row is left for hints.
#ifndef PORTS_TERMINAL_DRAW_H
#define PORTS_TERMINAL_DRAW_H

#include "ports/terminal/canvas.h"

// The least window for the game in view, in characters.
Box game_least_size(void);

// Puts the game on the canvas and draws it.
void game_draw(void);

// Where the game was drawn, in dots.
Box game_area(void);

// Draws the banner, and returns the row that the menu should stand around.
int32_t title_draw(void);

// Draws the view's lines in a frame around a row, and returns where they went, in characters.
Box lines_draw(int32_t middle_row);

#endif
