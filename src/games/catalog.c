// The games of the terminal program, the page and the library. A cartridge holds just one.
#include "games/nibbles/nibbles.h"
#include "games/pong/pong.h"

const Game *const games[] = {&pong_game, &nibbles_game, NULL};
