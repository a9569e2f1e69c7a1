// # The tables that a server shares
//
// There is one for each day's daily game, for each built-in level, and for a game's first mode with
// its default options, if that is for one player. Each is for the newest rules.
#ifndef NET_SHARED_TABLES_H
#define NET_SHARED_TABLES_H

#include "core/game.h"

// The modes that have any, from 0 up to the first for which this returns false. The daily game
// comes first. The setup has the mode's defaults.
bool shared_mode_at(uint8_t index, Setup *setup);

// Whether a person's game of this validated setup belongs in one.
bool has_shared_table(const Setup *setup);

#endif
