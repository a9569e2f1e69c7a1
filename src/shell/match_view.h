// # The match on screen
//
// There is one, whoever drives it. These functions keep the view up to date with it.
#ifndef SHELL_MATCH_VIEW_H
#define SHELL_MATCH_VIEW_H

#include "shell/screen.h"

// Leaves the current screen and starts the match, with or without its computer players. Leaving
// the match leads to the title of its own game.
void match_view_start(const Setup *setup, bool seats_computers);

// Shows it on a screen. `people` has a bit for each seat that is played here, and `activity` holds
// whenever no menu is open.
void match_view_open(const Screen *screen, uint8_t people, uint8_t activity);

// After each of its frames.
void match_view_update(Events events);

// The part of that which a cartridge may put off by a frame.
void match_view_show_step(Events events);

// Writes its menu afresh, as any change of phase does.
void match_view_show_menu(void);

// Works its menu, if one is open, and returns the input that the match is to get; or NULL if the
// player has left it.
const Input *match_view_input(const Input *input);

// Gives the next frame's input an intent. It can serve as a menu's button.
void match_view_request(uint8_t intent);

// Whether the next frame needs nothing but a step and `show_step`.
bool match_view_is_steady(void);
uint16_t match_view_quiet_frames(void);

// Whether it has ended, and nobody here has won or drawn.
bool match_view_is_lost(void);

#endif
