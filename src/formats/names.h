// The names of games, modes, options, results and pads, as flags and files spell them.
#ifndef FORMATS_NAMES_H
#define FORMATS_NAMES_H

#include "base/reader.h"
#include "core/game.h"

extern const char *const seat_words[4]; // "p1" to "p4"

// A player as an option: one who must be there, and one who may be "none".
extern const Option player_option, any_player_option;

// These return NULL if there is none of that name.
const Game *find_game(Slice name);
const Mode *find_mode(const Game *game, Slice name);
const Option *find_option(const Option *options, uint8_t count, Slice name);

bool option_read(const Option *option, Slice text, uint16_t *value);
void option_write(const Option *option, uint16_t value, Writer *writer);

// Writes "a number from 1 to 9" or "off or on"; "pong or nibbles"; "modern or classic".
void option_write_allowed(const Option *option, Writer *writer);
void games_write_names(Writer *writer);
void modes_write_names(const Game *game, Writer *writer);

// A pad is "-", or letters from UDLRAB.
bool pad_read(Slice text, uint8_t *pad);
void pad_write(uint8_t pad, Writer *writer);

#endif
