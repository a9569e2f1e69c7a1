// The view's lines, in a framed panel. They wrap if they are too wide, and scroll if too many.
#ifndef PORTS_TERMINAL_DRAW_MENU_H
#define PORTS_TERMINAL_DRAW_MENU_H

#include "ports/terminal/tty/box.h"

// Sizes include the frame. The width is the least that would wrap no line, within the limits.
int32_t menu_width(int32_t min, int32_t max);
int32_t menu_height(int32_t width);

// The caption is for a menu that does not begin with a heading.
void menu_draw(Box box, const char *caption);

// The text of the first line of this style, or NULL.
const char *menu_text_of(uint8_t style);

#endif
