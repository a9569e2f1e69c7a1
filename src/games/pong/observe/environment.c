#include "core/environment.h"
#include "games/pong/pong.h"

const Environment pong_environment = {.game = &pong_game};
