// The state of classic Pong. Positions are the Game Boy's sprite coordinates, as in a view.
#ifndef GAMES_PONG_CLASSIC_H
#define GAMES_PONG_CLASSIC_H

#include "core/game.h"

enum { CLASSIC_LEFT_X = 16, CLASSIC_RIGHT_X = 152 };

// The bits of `direction`.
enum { RIGHTWARD = 1, DOWNWARD = 2, SLANTED = 4 };

typedef struct {
    Standing standing;
    uint8_t left_y, right_y;
    uint8_t ball_x, ball_y;
    uint8_t direction;
    uint8_t computer_wait;
} ClassicPong;

#endif
