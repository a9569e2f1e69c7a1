// What the menus have chosen, and the rows that change it. They follow from the tables of options,
// so no game and no port writes a menu of its own. A change goes to the settings too.
#ifndef SHELL_CHOICES_H
#define SHELL_CHOICES_H

#include "shell/menu.h"

extern const Choice mode_choice, seat_count_choice, size_choice, field_choice, seed_choice;

// For these, the line's index is that of the seat or the option.
extern const Choice player_choice, option_choice, port_option_choice;

// For a row of any other option.
const char *option_describe(const Option *option, uint16_t value, Range *range);
void option_name_value(const Option *option, uint16_t value, Text *text);

// For this one it says which plan, as it does for some screens.
enum { OF_CHOSEN, OF_PLAN };
extern const Choice world_choice;
bool has_worlds(uint8_t whose);
const Mode *first_world_of(const Mode *mode); // the mode that the menus show it under
void turn_to_level(const Plan *plan);         // the page of the list of levels that has it

bool size_is_custom(void);

// The setup that choosing a game gives, from the settings.
void setup_for_game(Setup *setup, const Game *game);
void select_game(const Game *game);
void select_mode_again(void); // after the settings have changed

// Makes it the chosen and the stored mode.
void choose_mode(const Mode *mode);

#endif
