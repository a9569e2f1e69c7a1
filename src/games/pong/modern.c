// # Modern Pong
//
// The ball speeds up with every hit, and its angle is the player's to choose. One rule keeps the
// collisions honest: the ball never shares a pixel with a paddle that it is flying towards. To hold
// to that at any speed, the ball crosses the court one pixel at a time, several times in a step.
//
// In doubles, seats 2 and 3 stand in front of their partners, whose returns pass through them.
#include "games/pong/modern.h"

#include "core/checksum.h"

enum {
    SERVE_SPEED = 320, // a pixel and a quarter: nearly two seconds from paddle to paddle
    SPEED_UP = 28,
    TOP_SPEED = 9 * 256, // across the court in a quarter of a second

    SERVE_X = SPRITE_LEFT + (SCREEN_WIDTH - BALL_SIZE) / 2,
    SERVE_Y = (COURT_TOP + BALL_LOWEST) / 2,
    SERVE_STEPS = 3 * STEPS_A_COUNT,
    WINNER_FRAMES = 60,

    // A point is scored when the ball has left the screen.
    LEFT_GOAL = SPRITE_LEFT - BALL_SIZE,
    RIGHT_GOAL = SPRITE_LEFT + SCREEN_WIDTH,
};

// Ten angles come from the place of the hit, and the outer two from spin. None is flat.
static const int16_t slopes[] = {-336, -272, -208, -144, -80, -32, 32, 80, 144, 208, 272, 336};
enum { FLATTEST_UP = 5, FLATTEST_DOWN = 6, PIXELS_AN_ANGLE = 3 };

_Static_assert(sizeof(Pong) <= STATE_CAPACITY, "modern Pong must fit a GameState");

// ## Serving
//
// A serve is gentle: slow, at one of the four flattest angles.
void pong_prepare_serve(Pong *pong, uint8_t receiver) {
    Ball *ball = &pong->ball;
    ball->x = SERVE_X;
    ball->y = FIXED(SERVE_Y);
    ball->towards = receiver;
    ball->slope = slopes[FLATTEST_UP - 1 + random_below(&pong->random, 4)];
    ball->speed = SERVE_SPEED;
    ball->overdue = 0;
    pong->rally = 0;
    pong->serve_steps = SERVE_STEPS;
    pong->news++;
}

void pong_set_up_court(Pong *pong, const Setup *setup, uint8_t points_to_win) {
    static const uint8_t paddle_x[] = {LEFT_PADDLE_X, RIGHT_PADDLE_X,
                                       LEFT_PADDLE_X + FRONT_PADDLE_LEAD,
                                       RIGHT_PADDLE_X - FRONT_PADDLE_LEAD};
    uint8_t seats = setup->mode->min_seats;
    for (uint8_t seat = 0; seat < seats; seat++) {
        Paddle *paddle = &pong->paddles[seat];
        paddle->x = paddle_x[seat];
        paddle->y = PADDLE_MIDDLE;
        paddle->height = PADDLE_HEIGHT;
    }
    pong->seat_count = seats;
    uint8_t lead = seats > SIDE_COUNT ? FRONT_PADDLE_LEAD : 0;
    pong->open_x = (uint8_t)(LEFT_PADDLE_X + lead + PADDLE_WIDTH + 1);
    pong->open_width = (uint8_t)(RIGHT_PADDLE_X - lead - BALL_SIZE - pong->open_x);
    pong->points_to_win = points_to_win;
    random_seed(&pong->random, setup->seed);
}

Events pong_count_down(Pong *pong) {
    if (--pong->serve_steps % STEPS_A_COUNT != 0) {
        return 0;
    }
    pong->news++;
    return EVENT_TICK;
}

Events pong_score_point(Pong *pong, uint8_t loser) {
    uint8_t winner = loser ^ 1;
    if (++pong->standing.score[winner] < pong->points_to_win) {
        return 0;
    }
    pong->standing.result = RESULT_P1 + winner;
    pong->standing.frames = WINNER_FRAMES;
    return EVENT_OVER;
}

// ## The paddles
static bool is_in_lane(const Paddle *paddle, uint8_t ball_x) {
    return (uint8_t)(ball_x + BALL_SIZE - 1 - paddle->x) < BALL_SIZE + PADDLE_WIDTH - 1;
}

static bool is_level(const Paddle *paddle, uint8_t paddle_y, uint8_t ball_y) {
    return (uint8_t)(ball_y + BALL_SIZE) > paddle_y &&
           ball_y < (uint8_t)(paddle_y + paddle->height);
}

#define IS_IN_THE_WAY(ball, side, paddle, paddle_y)                                                \
    (is_in_lane(paddle, (ball).x) && (ball).towards == (side) &&                                   \
     is_level(paddle, paddle_y, PIXELS((ball).y)))

// A paddle stops at a wall, and at a ball that is going by.
static void move_paddle(const Pong *pong, Paddle *paddle, uint8_t side, uint8_t pad) {
    uint8_t y = paddle->y;
    paddle->motion = 0;
    pad &= PAD_UP | PAD_DOWN;
    if (pad == PAD_UP && y > COURT_TOP) {
        y -= PADDLE_SPEED;
    } else if (pad == PAD_DOWN && (uint8_t)(y + paddle->height) < COURT_BOTTOM) {
        y += PADDLE_SPEED;
    } else {
        return;
    }
    if (!IS_IN_THE_WAY(pong->ball, side, paddle, y) &&
        !IS_IN_THE_WAY(pong->second_ball, side, paddle, y)) {
        paddle->motion = pad == PAD_UP ? -1 : 1;
        paddle->y = y;
    }
}

void pong_move_paddles(Pong *pong, const uint8_t *pads) {
    move_paddle(pong, &pong->paddles[0], LEFT_SIDE, pads[0]);
    move_paddle(pong, &pong->paddles[1], RIGHT_SIDE, pads[1]);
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

static void mark_place(Effect *effect, const Ball *ball, uint8_t seat) {
    effect->seat = seat;
    effect->x = ball->x;
    effect->y = PIXELS(ball->y);
}

static Events bounce_off_paddle(Pong *pong, Ball *ball, uint8_t seat) {
    const Paddle *paddle = &pong->paddles[seat];
    int8_t offset = (int8_t)(PIXELS(ball->y) + BALL_SIZE / 2 - paddle->y - paddle->height / 2);
    ball->slope = pong_return_slope(offset, paddle->motion);
    ball->towards ^= 1;
    if (ball->speed < TOP_SPEED) {
        ball->speed += SPEED_UP;
    }
    if (++pong->rally > pong->standing.record && pong->ladder.level == 0) {
        pong->standing.record = pong->rally;
    }
    mark_place(&pong->hit, ball, seat);
    return EVENT_HIT;
}

// The defender whose paddle a ball at this place would touch, or NO_SEAT.
static uint8_t paddle_at(const Pong *pong, uint8_t side, uint8_t x, uint8_t y) {
    for (uint8_t seat = side; seat < pong->seat_count; seat += SIDE_COUNT) {
        const Paddle *paddle = &pong->paddles[seat];
        if (is_in_lane(paddle, x) && is_level(paddle, paddle->y, y)) {
            return seat;
        }
    }
    return NO_SEAT;
}

// A paddle's end knocks a passing ball flat, or the ball could rattle between that end and a wall.
static Events move_ball_down(Pong *pong, Ball *ball, uint16_t y) {
    if (paddle_at(pong, ball->towards, ball->x, PIXELS(y)) != NO_SEAT) {
        ball->slope = 0;
        return EVENT_BOUNCE;
    }
    Events events = pong->ladder.level > 0 ? pong_meet_obstacles(pong, ball->x, PIXELS(y)) : 0;
    if (events != 0) {
        ball->slope = (int16_t)-ball->slope;
    } else {
        ball->y = y;
    }
    return events;
}

static Events move_ball_across(Pong *pong, Ball *ball) {
    uint8_t x = (uint8_t)(ball->towards == LEFT_SIDE ? ball->x - 1 : ball->x + 1);
    uint8_t seat = paddle_at(pong, ball->towards, x, PIXELS(ball->y));
    if (seat != NO_SEAT) {
        return bounce_off_paddle(pong, ball, seat);
    }
    Events events = pong->ladder.level > 0 ? pong_meet_obstacles(pong, x, PIXELS(ball->y)) : 0;
    if (events != 0) {
        ball->towards ^= 1;
        return events;
    }
    ball->x = x;
    if (x != LEFT_GOAL && x != RIGHT_GOAL) {
        return 0;
    }
    mark_place(&pong->point, ball, ball->towards ^ 1);
    return EVENT_POINT;
}

// A wall is a mirror.
static Events move_ball_one_pixel(Pong *pong, Ball *ball) {
    Events events = 0;
    uint16_t y = (uint16_t)(ball->y + (uint16_t)ball->slope);
    if (y < FIXED(COURT_TOP) || y > FIXED(BALL_LOWEST)) {
        uint16_t wall = ball->slope < 0 ? FIXED(COURT_TOP) : FIXED(BALL_LOWEST);
        y = (uint16_t)(wall + wall - y);
        ball->slope = (int16_t)-ball->slope;
        events = EVENT_BOUNCE;
    }
    events |= move_ball_down(pong, ball, y);
    events |= move_ball_across(pong, ball);
    if (events & (EVENT_BOUNCE | EVENT_EAT)) {
        mark_place(&pong->bounce, ball, NO_SEAT);
    }
    if (events != 0) {
        pong->news++;
    }
    return events;
}

// Most pixels are in the open, away from the walls, where there is nothing to look out for.
Events pong_move_ball(Pong *pong, Ball *ball) {
    uint16_t distance = ball->overdue + ball->speed;
    ball->overdue = distance % FIXED(1);
    Events events = 0;
    for (uint8_t pixels = PIXELS(distance); pixels > 0; pixels--) {
        uint16_t y = (uint16_t)(ball->y + (uint16_t)ball->slope);
        if ((uint8_t)(ball->x - pong->open_x) < pong->open_width &&
            (uint8_t)(PIXELS(y) - COURT_TOP) < BALL_LOWEST - COURT_TOP) {
            ball->y = y;
            ball->x = (uint8_t)(ball->x + 2 * ball->towards - 1);
        } else {
            events |= move_ball_one_pixel(pong, ball);
            if (events & EVENT_POINT) {
                break;
            }
        }
    }
    return events;
}

// ## One step
//
// The paddles can move during the countdown, to get ready. Whoever lost a point receives the next
// serve.
static Events step(void *state, const uint8_t *pads) {
    Pong *pong = state;
    pong_move_paddles(pong, pads);
    if (pong->serve_steps > 0) {
        return pong_count_down(pong);
    }
    Events events = pong_move_ball(pong, &pong->ball);
    if (events & EVENT_POINT) {
        events |= pong_score_point(pong, pong->ball.towards);
        if (!(events & EVENT_OVER)) {
            pong_prepare_serve(pong, pong->ball.towards);
        }
    }
    return events;
}

static Events start(void *state, const Setup *setup) {
    Pong *pong = state;
    pong_set_up_court(pong, setup, (uint8_t)setup->values[0]);
    pong_prepare_serve(pong, (uint8_t)random_below(&pong->random, SIDE_COUNT));
    return 0;
}

uint32_t pong_checksum_ball(uint32_t sum, const Ball *ball) {
    const uint16_t words[] = {ball->x,     ball->towards, ball->y, (uint16_t)ball->slope,
                              ball->speed, ball->overdue};
    return checksum_words(sum, words, COUNT_OF(words));
}

uint32_t pong_checksum(const void *state) {
    const Pong *pong = state;
    uint32_t sum = checksum_words(CHECKSUM_START, pong->standing.score, SIDE_COUNT);
    sum = checksum_words(sum, &pong->standing.record, 1);
    for (uint8_t seat = 0; seat < pong->seat_count; seat++) {
        uint16_t y = pong->paddles[seat].y;
        sum = checksum_words(sum, &y, 1);
    }
    const uint16_t words[] = {pong->rally, pong->serve_steps, pong->points_to_win,
                              pong->random.older, pong->random.newer};
    return checksum_words(pong_checksum_ball(sum, &pong->ball), words, COUNT_OF(words));
}

// ## The modes
static const Option options[] = {
    {.name = "to", .label = "Play to", .min = 1, .max = 99, .default_value = 11},
};

const Mode pong_modern = {
    .name = "modern",
    .rules_version = 1,
    .summary = "One against one. Every hit is faster.",
    .min_seats = 2,
    .max_seats = 2,
    .control = CONTROL_HOLD,
    .buttons = PAD_UP | PAD_DOWN,
    .options = options,
    .option_count = COUNT_WITHIN(options, MAX_OPTIONS),
    .record_label = "Longest rally",
    .state_size = sizeof(Pong),
    .memory_size = PONG_MEMORY_SIZE,
    .look = &pong_modern_look,
    .start = start,
    .step = step,
    .checksum = pong_checksum,
    .show = pong_show,
    .show_step = pong_show_step,
    .show_effects = pong_show_effects,
    .locate = pong_locate,
    .think = pong_think,
};

#if MAX_SEATS >= 4
static Events step_doubles(void *state, const uint8_t *pads) {
    Pong *pong = state;
    move_paddle(pong, &pong->paddles[2], LEFT_SIDE, pads[2]);
    move_paddle(pong, &pong->paddles[3], RIGHT_SIDE, pads[3]);
    return step(pong, pads);
}

const Mode pong_doubles = {
    .name = "doubles",
    .rules_version = 1,
    .summary = "Players 1 and 3 against 2 and 4.",
    .min_seats = 4,
    .max_seats = 4,
    .has_teams = true,
    .control = CONTROL_HOLD,
    .buttons = PAD_UP | PAD_DOWN,
    .options = options,
    .option_count = COUNT_WITHIN(options, MAX_OPTIONS),
    .record_label = "Longest rally",
    .state_size = sizeof(Pong),
    .memory_size = PONG_MEMORY_SIZE,
    .look = &pong_modern_look,
    .start = start,
    .step = step_doubles,
    .checksum = pong_checksum,
    .show = pong_show,
    .show_step = pong_show_step,
    .show_effects = pong_show_effects,
    .locate = pong_locate,
    .think = pong_think,
};
#endif
