// The court and the state of modern Pong.
#ifndef GAMES_PONG_MODERN_H
#define GAMES_PONG_MODERN_H

#include "core/game.h"

// In pixels, in a view's sprite coordinates. The walls are the 3 rows above and below the court.
enum {
    COURT_TOP = SPRITE_TOP + 3,
    COURT_BOTTOM = SPRITE_TOP + SCREEN_HEIGHT - 3,
    BALL_SIZE = 6,
    BALL_LOWEST = COURT_BOTTOM - BALL_SIZE,
    PADDLE_WIDTH = 4,
    PADDLE_HEIGHT = 24,
    PADDLE_SPEED = 3,
    PADDLE_LOWEST = COURT_BOTTOM - PADDLE_HEIGHT,
    PADDLE_MIDDLE = (COURT_TOP + PADDLE_LOWEST) / 2,
    LEFT_PADDLE_X = SPRITE_LEFT + 6,
    RIGHT_PADDLE_X = SPRITE_LEFT + SCREEN_WIDTH - 6 - PADDLE_WIDTH,
};

// Fixed point: 256ths of a pixel, so that the high byte of a number is its whole pixels.
#define FIXED(pixels) ((uint16_t)((uint16_t)(pixels) << 8))
#define PIXELS(fixed) ((uint8_t)((fixed) >> 8))

typedef struct {
    uint8_t y;
    int8_t motion; // in the last step: -1 up, 1 down
} Paddle;

typedef struct {
    uint8_t x;
    uint8_t towards;  // the side that it flies to
    uint16_t y;       // fixed point, as are the rest
    int16_t slope;    // how far it sinks for each pixel across
    uint16_t speed;   // pixels across in a step
    uint16_t overdue; // the part of a pixel across that it has yet to move
} Ball;

typedef struct {
    Standing standing; // its record is the longest rally
    Paddle paddles[SIDES];
    Ball ball;
    uint16_t rally;      // hits since the serve
    uint8_t serve_steps; // until the serve; 0 in a rally
    uint8_t points_to_win;
    Random random;
} Pong;

// The slope of a ball that meets a paddle `offset` pixels below its middle, from -14 to 14.
int16_t pong_return_slope(int8_t offset, int8_t paddle_motion);

enum { PONG_MEMORY_SIZE = 3 };
uint8_t pong_think(const void *state, Brain *brain);

#endif
