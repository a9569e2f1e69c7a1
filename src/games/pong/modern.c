// # Modern Pong
//
// The ball speeds up with every hit, and its angle is the player's to choose. One rule keeps the
// collisions honest: the ball and a paddle, as they are drawn, never share a pixel. To hold to that
// at any speed, the ball crosses the court one pixel at a time, several times in a step.
#include "games/pong/modern.h"

#include "core/checksum.h"
#include "games/pong/pong.h"

enum {
    SERVE_SPEED = 320, // a pixel and a quarter: nearly two seconds from paddle to paddle
    SPEED_UP = 28,
    TOP_SPEED = 9 * 256, // across the court in a quarter of a second

    SERVE_X = SPRITE_LEFT + (SCREEN_WIDTH - BALL_SIZE) / 2,
    SERVE_Y = (COURT_TOP + BALL_LOWEST) / 2,
    STEPS_A_COUNT = 32,
    SERVE_STEPS = 3 * STEPS_A_COUNT,
    WINNER_FRAMES = 60,

    // A point is scored when the ball has left the screen.
    LEFT_GOAL = SPRITE_LEFT - BALL_SIZE,
    RIGHT_GOAL = SPRITE_LEFT + SCREEN_WIDTH,
};

// Ten angles come from the place of the hit, and the outer two from spin. None is flat, so no rally
// can settle between two resting paddles.
static const int16_t slopes[] = {-336, -272, -208, -144, -80, -32, 32, 80, 144, 208, 272, 336};
enum { FLATTEST_UP = 5, FLATTEST_DOWN = 6, PIXELS_AN_ANGLE = 3 };

enum { OPTION_TO };
static const Option options[] = {
    [OPTION_TO] = {.name = "to", .label = "Play to", .least = 1, .most = 99, .usual = 11},
};

_Static_assert(sizeof(Pong) <= STATE_CAPACITY, "modern Pong must fit a GameState");

// ## Serving
//
// A serve is gentle: slow, at one of the four flattest angles.
static void prepare_serve(Pong *pong, uint8_t receiver) {
    Ball *ball = &pong->ball;
    ball->x = SERVE_X;
    ball->y = FIXED(SERVE_Y);
    ball->towards = receiver;
    ball->slope = slopes[FLATTEST_UP - 1 + random_below(&pong->random, 4)];
    ball->speed = SERVE_SPEED;
    ball->overdue = 0;
    pong->rally = 0;
    pong->serve_steps = SERVE_STEPS;
}

static uint8_t start(void *state, const Setup *setup) {
    Pong *pong = state;
    pong->points_to_win = (uint8_t)setup->values[OPTION_TO];
    pong->paddles[0].y = PADDLE_MIDDLE;
    pong->paddles[1].y = PADDLE_MIDDLE;
    random_seed(&pong->random, setup->seed);
    prepare_serve(pong, (uint8_t)random_below(&pong->random, SIDES));
    return 0;
}

// Whoever lost the point receives the next serve.
static uint8_t score_point(Pong *pong, uint8_t loser) {
    uint8_t winner = loser ^ 1;
    if (++pong->standing.score[winner] < pong->points_to_win) {
        prepare_serve(pong, loser);
        return EVENT_POINT;
    }
    pong->standing.result = RESULT_P1 + winner;
    pong->standing.frames = WINNER_FRAMES;
    return EVENT_POINT | EVENT_OVER;
}

// ## The paddles
static bool is_in_paddle_lane(uint8_t ball_x, uint8_t side) {
    uint8_t paddle_x = side == 0 ? LEFT_PADDLE_X : RIGHT_PADDLE_X;
    return (uint8_t)(ball_x + BALL_SIZE) > paddle_x && ball_x < (uint8_t)(paddle_x + PADDLE_WIDTH);
}

static bool is_level_with_paddle(uint8_t ball_y, uint8_t paddle_y) {
    return (uint8_t)(ball_y + BALL_SIZE) > paddle_y && ball_y < (uint8_t)(paddle_y + PADDLE_HEIGHT);
}

// A paddle stops at a wall, and at a ball that is going by.
static void move_paddle(Pong *pong, uint8_t side, uint8_t pad) {
    Paddle *paddle = &pong->paddles[side];
    uint8_t y = paddle->y;
    paddle->motion = 0;
    pad &= PAD_UP | PAD_DOWN;
    if (pad == PAD_UP && y > COURT_TOP) {
        y -= PADDLE_SPEED;
    } else if (pad == PAD_DOWN && y < PADDLE_LOWEST) {
        y += PADDLE_SPEED;
    } else {
        return;
    }
    if (!is_in_paddle_lane(pong->ball.x, side) || !is_level_with_paddle(PIXELS(pong->ball.y), y)) {
        paddle->motion = pad == PAD_UP ? -1 : 1;
        paddle->y = y;
    }
}

// ## The ball
//
// The further from the paddle's middle, the steeper the return. A moving paddle drags the ball one
// angle its way: that is the spin. A hit on the very middle goes the way that the paddle moves.
int16_t pong_return_slope(int8_t offset, int8_t paddle_motion) {
    bool goes_up = offset < 0 || (offset == 0 && paddle_motion < 0);
    uint8_t steepness = 0;
    for (uint8_t far = (uint8_t)(goes_up ? -offset : offset); far >= PIXELS_AN_ANGLE;) {
        far -= PIXELS_AN_ANGLE; // a Game Boy cannot divide
        steepness++;
    }
    return slopes[(goes_up ? FLATTEST_UP - steepness : FLATTEST_DOWN + steepness) + paddle_motion];
}

static uint8_t bounce_off_paddle(Pong *pong, const Paddle *paddle) {
    Ball *ball = &pong->ball;
    int8_t offset = (int8_t)(PIXELS(ball->y) + BALL_SIZE / 2 - paddle->y - PADDLE_HEIGHT / 2);
    ball->slope = pong_return_slope(offset, paddle->motion);
    ball->towards ^= 1;
    if (ball->speed < TOP_SPEED) {
        ball->speed += SPEED_UP;
    }
    if (++pong->rally > pong->standing.record) {
        pong->standing.record = pong->rally;
    }
    return EVENT_HIT;
}

// A wall is a mirror. A paddle's end knocks a passing ball flat instead, or the ball could rattle
// between that end and a wall.
static uint8_t move_ball_down(Pong *pong) {
    Ball *ball = &pong->ball;
    uint8_t events = 0;
    uint16_t y = (uint16_t)(ball->y + (uint16_t)ball->slope);
    if (y < FIXED(COURT_TOP) || y > FIXED(BALL_LOWEST)) {
        uint16_t wall = ball->slope < 0 ? FIXED(COURT_TOP) : FIXED(BALL_LOWEST);
        y = (uint16_t)(wall + wall - y);
        ball->slope = (int16_t)-ball->slope;
        events = EVENT_BOUNCE;
    }
    if (is_in_paddle_lane(ball->x, ball->towards) &&
        is_level_with_paddle(PIXELS(y), pong->paddles[ball->towards].y)) {
        ball->slope = 0;
        return EVENT_BOUNCE;
    }
    ball->y = y;
    return events;
}

static uint8_t move_ball_across(Pong *pong) {
    Ball *ball = &pong->ball;
    uint8_t side = ball->towards;
    uint8_t x = (uint8_t)(side == 0 ? ball->x - 1 : ball->x + 1);
    if (is_in_paddle_lane(x, side) &&
        is_level_with_paddle(PIXELS(ball->y), pong->paddles[side].y)) {
        return bounce_off_paddle(pong, &pong->paddles[side]);
    }
    ball->x = x;
    return x == LEFT_GOAL || x == RIGHT_GOAL ? score_point(pong, side) : 0;
}

static uint8_t move_ball(Pong *pong) {
    uint16_t distance = pong->ball.overdue + pong->ball.speed;
    pong->ball.overdue = distance % FIXED(1);
    uint8_t events = 0;
    for (uint8_t pixels = PIXELS(distance); pixels > 0 && !(events & EVENT_POINT); pixels--) {
        events |= move_ball_down(pong);
        events |= move_ball_across(pong);
    }
    return events;
}

// ## One step
//
// The paddles can move during the countdown, to get ready.
static uint8_t step(void *state, uint8_t left_pad, uint8_t right_pad) {
    Pong *pong = state;
    move_paddle(pong, 0, left_pad);
    move_paddle(pong, 1, right_pad);
    if (pong->serve_steps > 0) {
        return --pong->serve_steps % STEPS_A_COUNT == 0 ? EVENT_TICK : 0;
    }
    return move_ball(pong);
}

static uint32_t checksum(const void *state) {
    const Pong *pong = state;
    const Ball *ball = &pong->ball;
    const uint16_t words[] = {pong->standing.record, pong->paddles[0].y,
                              pong->paddles[1].y,    ball->x,
                              ball->towards,         ball->y,
                              (uint16_t)ball->slope, ball->speed,
                              ball->overdue,         pong->rally,
                              pong->serve_steps,     pong->points_to_win,
                              pong->random.older,    pong->random.newer};
    uint32_t sum = checksum_words(CHECKSUM_START, pong->standing.score, SIDES);
    return checksum_words(sum, words, sizeof words / sizeof *words);
}

// ## How it looks
static void show_step(const void *state, uint8_t events, View *view) {
    const Pong *pong = state;
    view->sprites[SPRITE_LEFT_PADDLE].y = pong->paddles[0].y;
    view->sprites[SPRITE_RIGHT_PADDLE].y = pong->paddles[1].y;
    view->sprites[SPRITE_BALL].y = PIXELS(pong->ball.y);
    view->sprites[SPRITE_BALL].x = pong->ball.x;
    view->changed |= CHANGED_SPRITES;
    if (events & EVENT_POINT) {
        pong_show_scores(&pong->standing, view);
    }
    if (events & (EVENT_POINT | EVENT_TICK)) {
        view->count = (uint8_t)(pong->serve_steps + STEPS_A_COUNT - 1) / STEPS_A_COUNT;
        view->changed |= CHANGED_COUNT;
    }
}

static void show(const void *state, View *view) {
    view->sprites[SPRITE_LEFT_PADDLE].x = LEFT_PADDLE_X;
    view->sprites[SPRITE_RIGHT_PADDLE].x = RIGHT_PADDLE_X;
    show_step(state, EVENT_POINT, view);
}

const Mode pong_modern = {
    .name = "modern",
    .rules_version = 1,
    .sides = 2,
    .control = CONTROL_HOLD,
    .record_label = "Longest rally",
    .options = options,
    .option_count = sizeof options / sizeof *options,
    .state_size = sizeof(Pong),
    .memory_size = PONG_MEMORY_SIZE,
    .look = &pong_modern_look,
    .start = start,
    .step = step,
    .checksum = checksum,
    .show = show,
    .show_step = show_step,
    .think = pong_think,
};
