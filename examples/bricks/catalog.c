// The games of this program and page. With an observer here, a bot could play Bricks too.
#include "core/observer.h"

extern const Game bricks_game;

const Game *const games[] = {&bricks_game, NULL};
const Observer *const observers[] = {NULL};
