// The strongest player of the duel. Read `master.c` for its search, and then `voronoi.c`.
#ifndef GAMES_NIBBLES_AI_SEARCH_MASTER_H
#define GAMES_NIBBLES_AI_SEARCH_MASTER_H

#include "games/nibbles/modern.h"

// The arrow for a living snake that has rivals, or 0 if there is no memory to search in.
uint8_t master_policy(const Nibbles *nibbles, AiState *ai);

#endif
