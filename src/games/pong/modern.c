// # Modern Pong
//
// The ball speeds up with every hit, and its angle is the player's to choose. It crosses the court
// one pixel at a time, several times in a step, so that no speed can carry it through a paddle.
// `collisions.c` has what happens when it meets something.
//
// In doubles, seats 2 and 3 stand in front of their partners, whose returns pass through them.
#include "games/pong/modern.h"

#include "base/checksum.h"

enum {
    SERVE_SPEED = 320, // a pixel and a quarter: nearly two seconds from paddle to paddle
    SERVE_X = SPRITE_LEFT + (SCREEN_WIDTH - BALL_SIZE) / 2,
    SERVE_Y = (COURT_TOP + BALL_LOWEST) / 2,
    SERVE_STEPS = 3 * STEPS_A_COUNT,
    WINNER_FRAMES = 60,
};

_Static_assert(sizeof(Pong) <= STATE_CAPACITY, "modern Pong must fit a GameState");

// ## Serving
//
// A serve is gentle: slow, at one of the four flattest angles.
void pong_prepare_serve(Pong *pong, uint8_t receiver) {
    static const int16_t serve_slopes[] = {-80, -32, 32, 80};
    Ball *ball = &pong->ball;
    ball->x = SERVE_X;
    ball->y = FIXED(SERVE_Y);
    ball->towards = receiver;
    ball->slope = serve_slopes[random_below(&pong->random, 4)];
    ball->speed = SERVE_SPEED;
    ball->overdue = 0;
    pong->rally = 0;
    pong->serve_steps = SERVE_STEPS;
    pong->news++;
}

void pong_set_up_court(Pong *pong, const Setup *setup, uint8_t points_to_win) {
    static const uint8_t paddle_x[] = {LEFT_PADDLE_X, RIGHT_PADDLE_X,
                                       LEFT_PADDLE_X + FRONT_PADDLE_LEAD,
                                       (uint8_t)(RIGHT_PADDLE_X - FRONT_PADDLE_LEAD)};
    uint8_t seats = setup->mode->min_seats;
    for (uint8_t seat = 0; seat < seats; seat++) {
        Paddle *paddle = &pong->paddles[seat];
        paddle->x = paddle_x[seat];
        paddle->y = PADDLE_MIDDLE;
        paddle->height = PADDLE_HEIGHT;
        paddle->lowest = (uint8_t)PADDLE_LOWEST;
    }
    pong->seat_count = seats;
    uint8_t lead = seats > SIDE_COUNT ? FRONT_PADDLE_LEAD : 0;
    pong->open_x = (uint8_t)(LEFT_PADDLE_X + lead + PADDLE_WIDTH + 1);
    pong->open_width = (uint8_t)(pong->paddles[seats - 1].x - BALL_SIZE - pong->open_x);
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
static void move_paddle(Paddle *paddle, uint8_t pad) {
    pad &= PAD_UP | PAD_DOWN;
    if (pad == PAD_UP && paddle->y > COURT_TOP) {
        paddle->y -= PADDLE_SPEED;
        paddle->motion = -1;
    } else if (pad == PAD_DOWN && paddle->y < paddle->lowest) {
        paddle->y += PADDLE_SPEED;
        paddle->motion = 1;
    } else {
        paddle->motion = 0;
    }
}

void pong_move_paddles(Pong *pong, const uint8_t *pads) {
    move_paddle(&pong->paddles[0], pads[0]);
    move_paddle(&pong->paddles[1], pads[1]);
}

// ## The ball
//
// How many whole pixels it flies in this step. The fraction is kept for the next.
uint8_t pong_pixels_due(Ball *ball) {
    uint16_t distance = ball->overdue + ball->speed;
    ball->overdue = distance % FIXED(1);
    return PIXELS(distance);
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
    uint8_t pixels = pong_fly_in_the_open(pong, &pong->ball, pong_pixels_due(&pong->ball));
    if (pixels == 0) {
        return 0;
    }
    Events events = pong_fly_and_collide(pong, &pong->ball, pixels);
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
    .title = "singles",
    .rules_version = 1,
    .summary = "One against one. Every hit is faster.",
    .min_seats = 2,
    .max_seats = 2,
    .options = options,
    .option_count = COUNT_WITHIN(options, MAX_OPTIONS),
    .record_label = "Longest rally",
    .start = start,
    .step = step,
    .checksum = pong_checksum,
    ON_THE_MODERN_COURT,
};

#if MAX_SEATS >= 4
static Events step_doubles(void *state, const uint8_t *pads) {
    Pong *pong = state;
    move_paddle(&pong->paddles[2], pads[2]);
    move_paddle(&pong->paddles[3], pads[3]);
    return step(pong, pads);
}

const Mode pong_doubles = {
    .name = "doubles",
    .rules_version = 1,
    .summary = "Players 1 and 3 against 2 and 4.",
    .min_seats = 4,
    .max_seats = 4,
    .has_teams = true,
    .options = options,
    .option_count = COUNT_WITHIN(options, MAX_OPTIONS),
    .record_label = "Longest rally",
    .start = start,
    .step = step_doubles,
    .checksum = pong_checksum,
    ON_THE_MODERN_COURT,
};
#endif
