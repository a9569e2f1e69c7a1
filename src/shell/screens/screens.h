// The ways from one screen to another, and all else that a screen is written with. Those with an
// index can serve as a menu's button.
#ifndef SHELL_SCREENS_SCREENS_H
#define SHELL_SCREENS_SCREENS_H

#include "shell/choices.h"
#include "shell/progress.h"
#include "shell/screen.h"

void home_open(void);
void title_open(void);
void title_choose(uint8_t index);
void options_choose(uint8_t index);
void demo_open(void);

// The levels of the campaign of `shell.plan`.
void levels_choose(uint8_t index);

// They open on the mode of OF_CHOSEN or OF_PLAN.
void scores_choose(uint8_t whose);

// Adds the buttons for a game's unfinished games, or with NULL for those of all.
void unfinished_write_buttons(const Game *game);

// Play what the menus have chosen, and `shell.plan`. On a cartridge they ask first if that would
// replace an unfinished game, which `play_open` does not.
void play_chosen(uint8_t index);
void play_plan(uint8_t index);
void play_again(uint8_t index); // after today's daily game, that of the day that it is now
void play_open(void);
void play_back(void); // to where it was chosen

// The end of a match.
void initials_open(void);
void initials_replace(const char *letters);
void result_open(void);
extern const Screen result_screen;
void result_write_standing(void);

#endif
