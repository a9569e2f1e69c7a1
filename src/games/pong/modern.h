// The court and the state of modern Pong.
#ifndef GAMES_PONG_MODERN_H
#define GAMES_PONG_MODERN_H

#include "core/game.h"

// In pixels, in a view's sprite coordinates. The walls are the 3 rows above and below the court.
enum {
    COURT_TOP = SPRITE_TOP + 3,
    COURT_BOTTOM = SPRITE_TOP + SCREEN_HEIGHT - 3,
    BALL_SIZE = 6,
    PADDLE_WIDTH = 4,
    PADDLE_HEIGHT = 24,
    PADDLE_SPEED = 3,
    LEFT_PADDLE_X = SPRITE_LEFT + 6,
    RIGHT_PADDLE_X = SPRITE_LEFT + SCREEN_WIDTH - 6 - PADDLE_WIDTH,
};

#endif
