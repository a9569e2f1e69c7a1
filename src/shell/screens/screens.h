// The ways from one screen to another. Those with an index can serve as a menu's button.
#ifndef SHELL_SCREENS_SCREENS_H
#define SHELL_SCREENS_SCREENS_H

#include "shell/screen.h"

void home_open(void);
void title_open(void);
void title_choose(uint8_t index);
void options_choose(uint8_t index);
void levels_choose(uint8_t index);
void scores_choose(uint8_t index);
extern const Screen scores_screen; // opens on the page where it was left
void demo_open(void);

// Plays the selection. `play_choose` asks first if that would replace a suspended game.
void play_choose(uint8_t index);
void play_open(void);
void play_continue(const Game *game, const Mode *mode);

// The end of a match.
void initials_open(void);
void initials_replace(const char *letters);
void result_open(void);
void result_write_standing(void);

#endif
