// # Pong's collisions
//
// One rule keeps them honest: a ball never shares a pixel with a paddle that it is flying towards.
// So a ball moves only to a clear place, and a paddle that moves onto it is put back.
#include "games/pong/modern.h"

enum {
    SPEED_UP = 28,
    TOP_SPEED = 9 * 256, // across the court in a quarter of a second

    // A point is scored when the ball has left the screen.
    LEFT_GOAL = SPRITE_LEFT - BALL_SIZE,
    RIGHT_GOAL = SPRITE_LEFT + SCREEN_WIDTH,
};

// Ten angles come from the place of the hit, and the outer two from spin. None is flat.
static const int16_t slopes[] = {-336, -272, -208, -144, -80, -32, 32, 80, 144, 208, 272, 336};
enum { FLATTEST_UP = 5, FLATTEST_DOWN = 6, PIXELS_AN_ANGLE = 3 };

// ## What touches what
//
// A difference that is kept in a byte tests both ends of a range at once: below it, it wraps round.
static bool is_in_lane(const Paddle *paddle, uint8_t ball_x) {
    return (uint8_t)(ball_x + BALL_SIZE - 1 - paddle->x) < BALL_SIZE + PADDLE_WIDTH - 1;
}

static bool is_level(const Paddle *paddle, uint8_t ball_y) {
    return (uint8_t)(ball_y + BALL_SIZE - 1 - paddle->y) <
           (uint8_t)(BALL_SIZE - 1 + paddle->height);
}

// The defender whose paddle a ball at this place would touch, or NO_SEAT.
static uint8_t paddle_at(const Pong *pong, uint8_t side, uint8_t x, uint8_t y) {
    for (uint8_t seat = side; seat < pong->seat_count; seat += SIDE_COUNT) {
        const Paddle *paddle = &pong->paddles[seat];
        if (is_in_lane(paddle, x) && is_level(paddle, y)) {
            return seat;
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

// ## One pixel's flight
//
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

Events pong_fly_with_care(Pong *pong, Ball *ball, uint8_t pixels) {
    pong_stop_paddles_at(pong, ball);
    Events events = 0;
    while (pixels > 0 && !(events & EVENT_POINT)) {
        events |= move_ball_one_pixel(pong, ball);
        pixels = pong_fly_in_the_open(pong, ball, pixels - 1);
    }
    return events;
}
