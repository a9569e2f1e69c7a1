// The court and the state of modern Pong, which singles, doubles and the ladder share.
#ifndef GAMES_PONG_MODERN_H
#define GAMES_PONG_MODERN_H

#include "games/pong/pong.h"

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
    FRONT_PADDLE_LEAD = 30, // in doubles, how far the front paddle stands before the back one

    // A point is scored when the ball has left the screen.
    LEFT_GOAL = SPRITE_LEFT - BALL_SIZE,
    RIGHT_GOAL = SPRITE_LEFT + SCREEN_WIDTH,

    STEPS_A_COUNT = 32, // of the countdown before a serve
};

// Fixed point: 256ths of a pixel, so that the high byte of a number is its whole pixels.
#define FIXED(pixels) ((uint16_t)((uint16_t)(pixels) << 8))
#define PIXELS(fixed) ((uint8_t)((fixed) >> 8))

typedef struct {
    uint8_t y;
    int8_t motion; // in the last step: -1 up, 1 down
    uint8_t x, height;
    uint8_t lowest; // the `y` at which it touches the bottom wall
} Paddle;

typedef struct {
    uint8_t x;
    uint8_t towards;  // the side that it flies to
    uint16_t y;       // fixed point, as are the rest
    int16_t slope;    // how far it sinks for each pixel across
    uint16_t speed;   // pixels across in a step; 0 if the ball is not in play
    uint16_t overdue; // the part of a pixel across that it has yet to move
} Ball;

#define NEXT_X(ball) ((uint8_t)((ball)->x + 2 * (ball)->towards - 1))

// ## What only the ladder has
//
// Blocks are cells of the view's field, in its middle eight columns. A row is a byte, from bit 0.
enum { FIELD_COLUMNS = 20, FIELD_ROWS = 17, FIRST_BLOCK_COLUMN = 6, BLOCK_COLUMNS = 8 };
enum {
    BUMPER_WIDTH = 6,
    BUMPER_HEIGHT = 24,
    BUMPER_X = SPRITE_LEFT + (SCREEN_WIDTH - BUMPER_WIDTH) / 2,
    BUMPER_HIGHEST = COURT_TOP + 2 * BALL_SIZE,
    BUMPER_LOWEST = COURT_BOTTOM - 2 * BALL_SIZE - BUMPER_HEIGHT,
};
enum { LADDER_LEVELS = 8 };

typedef struct {
    uint8_t level;    // from 1; 0 in the other modes
    uint8_t bumper_y; // 0 if there is none
    int8_t bumper_motion;
    uint8_t deflections; // goes up when a ball meets the bumper or a block
    bool has_broken;     // whether `broken` has any bit set
    uint8_t blocks[FIELD_ROWS];
    uint8_t broken[FIELD_ROWS]; // in the last step
} Ladder;

// ## The state
typedef struct {
    Standing standing;
    Ball ball, second_ball;
    Paddle paddles[MAX_SEATS];
    uint8_t seat_count;
    uint8_t serve_steps; // until the serve; 0 in a rally
    uint8_t points_to_win;
    uint8_t open_x, open_width; // from these columns a ball's next pixel meets nothing but a wall
    uint8_t news;               // goes up whenever a ball changes course, for the computer players
    uint16_t rally;             // hits since the serve
    Random random;
    Effect bounce, hit, point; // where the last of each was
    Ladder ladder;
} Pong;

// ## The rules, in `modern.c`
void pong_set_up_court(Pong *pong, const Setup *setup, uint8_t points_to_win);
void pong_prepare_serve(Pong *pong, uint8_t receiver);
Events pong_count_down(Pong *pong);
void pong_move_paddles(Pong *pong, const uint8_t *pads);
uint8_t pong_pixels_due(Ball *ball);
Events pong_score_point(Pong *pong, uint8_t loser);

uint32_t pong_checksum(const void *state);
uint32_t pong_checksum_ball(uint32_t sum, const Ball *ball);

// ## Collisions, in `collisions.c`
void pong_stop_paddles_at(Pong *pong, const Ball *ball);

// Stops, with EVENT_POINT, when the ball leaves the court. `pong_score_point` must follow.
Events pong_fly_and_collide(Pong *pong, Ball *ball, uint8_t pixels);

uint16_t pong_next_y(Pong *pong, Ball *ball, Events *events);
void pong_deflect(Pong *pong, Ball *ball, int16_t slope);

// The slope of a ball that meets a paddle `offset` pixels below its middle, from -14 to 14.
int16_t pong_return_slope(int8_t offset, int8_t paddle_motion);

// ## The ladder, in `ladder.c`
bool pong_court_has_blocks(const Pong *pong); // or had

// ## Between the paddles, in `midcourt.c`
//
// Flies the pixels in which the ball meets nothing, and returns how many are left.
uint8_t pong_fly_in_the_open(const Pong *pong, Ball *ball, uint8_t pixels);
void pong_move_bumper(Pong *pong);
bool pong_is_near_obstacle(const Ladder *ladder, const Ball *ball, uint8_t pixels);
Events pong_fly_among_obstacles(Pong *pong, Ball *ball, uint8_t pixels);

// ## How it looks, in `show.c`
void pong_show(const void *state, View *view);
void pong_show_step(const void *state, Events events, View *view);
void pong_show_row(const void *state, uint8_t y, uint8_t *kinds);
void pong_show_effects(const void *state, Events events, View *view);
bool pong_locate(const void *state, uint8_t thing, Point *point);

// ## The computer players, in `player.c`
enum { PONG_MEMORY_SIZE = 4 };
uint8_t pong_policy(const void *state, AiState *ai);

// The master, in `ai/search/master.c`.
uint8_t pong_master_policy(const Pong *real, uint8_t seat);

// ## What the three modes share
#define ON_THE_MODERN_COURT                                                                        \
    .control = CONTROL_HOLD, .buttons = PAD_UP | PAD_DOWN, .state_size = sizeof(Pong),             \
    .memory_size = PONG_MEMORY_SIZE, .look = &pong_modern_look, .show = pong_show,                 \
    .show_step = pong_show_step, .show_effects = pong_show_effects, .locate = pong_locate,         \
    .policy = pong_policy

#endif
