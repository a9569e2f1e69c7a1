// The games of the terminal program, the page and the library. A cartridge holds just one.
#include "core/observer.h"
#include "games/nibbles/nibbles.h"
#include "games/pong/pong.h"

const Game *const games[] = {&pong_game, &nibbles_game, NULL};
_Static_assert(COUNT_OF(games) - 1 <= MAX_GAMES, "raise MAX_GAMES");

const Observer *const observers[] = {&pong_observer, &nibbles_observer, NULL};
