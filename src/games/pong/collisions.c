// # Pong's collisions
//
// One rule keeps them honest: a ball never shares a pixel with a paddle that it is flying towards.
// So a ball moves only to a clear place, and a paddle that moves onto it is put back.
#include "games/pong/modern.h"

enum {
    SPEED_UP = 28,
    TOP_SPEED = 9 * 256, // across the court in a quarter of a second
};

// Ten angles come from the place of the hit, and the outer two from spin. None is flat.
static const int16_t slopes[] = {-336, -272, -208, -144, -80, -32, 32, 80, 144, 208, 272, 336};
enum { FLATTEST_UP = 5, FLATTEST_DOWN = 6, PIXELS_AN_ANGLE = 3 };

// ## What touches what
//
// A difference that is kept in a byte tests both ends of a range at once: below it, it wraps round.
static bool is_level(const Paddle *paddle, uint8_t ball_y) {
    uint8_t depth = (uint8_t)(ball_y + (BALL_SIZE - 1) - paddle->y);
    return depth < (uint8_t)(paddle->height + (BALL_SIZE - 1));
}

// The defender whose paddle a ball at this place would touch, or NO_SEAT. The paddle of an empty
// seat is at the top left, off the court.
static uint8_t paddle_at(const Pong *pong, uint8_t side, uint8_t x, uint8_t y) {
    for (uint8_t seat = side; seat < MAX_SEATS; seat += SIDE_COUNT) {
        const Paddle *paddle = &pong->paddles[seat];
        if ((uint8_t)(x + (BALL_SIZE - 1) - paddle->x) < BALL_SIZE + PADDLE_WIDTH - 1) {
            return is_level(paddle, y) ? seat : NO_SEAT;
        }
    }
    return NO_SEAT;
}

void pong_stop_paddles_at(Pong *pong, const Ball *ball) {
    uint8_t seat = paddle_at(pong, ball->towards, ball->x, PIXELS(ball->y));
    if (seat != NO_SEAT) {
        Paddle *paddle = &pong->paddles[seat];
        paddle->y = (uint8_t)(paddle->y + (paddle->motion < 0 ? PADDLE_SPEED : -PADDLE_SPEED));
        paddle->motion = 0;
    }
}

// ## A return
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

void pong_deflect(Pong *pong, Ball *ball, int16_t slope) {
    ball->slope = slope;
    mark_place(&pong->bounce, ball, NO_SEAT);
    pong->news++;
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
    pong->news++;
    return EVENT_HIT;
}

// ## One pixel's flight
//
// Where the ball's next pixel would take it. A wall is a mirror, and turns its slope round.
uint16_t pong_next_y(Pong *pong, Ball *ball, Events *events) {
    uint16_t y = (uint16_t)(ball->y + (uint16_t)ball->slope);
    if (y >= FIXED(COURT_TOP) && y <= FIXED(BALL_LOWEST)) {
        return y;
    }
    *events |= EVENT_BOUNCE;
    pong_deflect(pong, ball, (int16_t)-ball->slope);
    uint16_t wall = y < FIXED(COURT_TOP) ? FIXED(COURT_TOP) : FIXED(BALL_LOWEST);
    return (uint16_t)(wall + wall - y);
}

// A paddle's end knocks a passing ball flat, or the ball could rattle between that end and a wall.
static Events move_ball_down(Pong *pong, Ball *ball) {
    Events events = 0;
    uint16_t y = pong_next_y(pong, ball, &events);
    if (paddle_at(pong, ball->towards, ball->x, PIXELS(y)) != NO_SEAT) {
        pong_deflect(pong, ball, 0);
        return EVENT_BOUNCE;
    }
    ball->y = y;
    return events;
}

static Events move_ball_across(Pong *pong, Ball *ball) {
    uint8_t x = NEXT_X(ball);
    uint8_t seat = paddle_at(pong, ball->towards, x, PIXELS(ball->y));
    if (seat != NO_SEAT) {
        return bounce_off_paddle(pong, ball, seat);
    }
    ball->x = x;
    if (x != LEFT_GOAL && x != RIGHT_GOAL) {
        return 0;
    }
    mark_place(&pong->point, ball, ball->towards ^ 1);
    pong->news++;
    return EVENT_POINT;
}

Events pong_fly_and_collide(Pong *pong, Ball *ball, uint8_t pixels) {
    pong_stop_paddles_at(pong, ball);
    Events events = 0;
    while (pixels > 0 && !(events & EVENT_POINT)) {
        events |= move_ball_down(pong, ball);
        events |= move_ball_across(pong, ball);
        pixels = pong_fly_in_the_open(pong, ball, pixels - 1);
    }
    return events;
}
