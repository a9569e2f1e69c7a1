// # Searching Pong
//
// The other players work out where the ball will be with a formula. The master asks the rules: it
// copies the state and steps the copy, which is called a *rollout*. So it knows of walls, spin, the
// bumper and the blocks without a line about any of them.
//
// Trying every pad in every step would be hopeless, with three choices in each of a hundred steps.
// But only two things about a return matter: where the paddle is, and how it moves. So the master
// searches among a few dozen *swings*, and only in the last steps before the hit. It plans anew in
// every step, and remembers nothing.
#include "games/pong/modern.h"

enum {
    SWING_STEPS = 8,      // enough to bring either end of the paddle to the ball
    SWING_STRIDES = 6,    // how far to each side of the ball it tries to stand
    LONGEST_FLIGHT = 255, // in steps
};

// Values are in pixels, and these are worse than any number of them. A ball that comes straight
// back from a block or the bumper is still better than a miss.
enum { COMES_BACK = -1000, MISSED = -8000 };

// ## What it knows
//
// A bot is told where a ball is to the whole pixel, and nothing of chance. So the master forgets
// the rest, and has to guess the two fractions: of a pixel down, and of a pixel across. It judges a
// swing by the four corners of that doubt.
typedef struct {
    uint8_t down, across;
} Guess;

static const Guess likeliest = {128, 128};
static const Guess corners[] = {{0, 0}, {0, 255}, {255, 0}, {255, 255}};

static void guess_ball(Ball *ball, Guess guess) {
    uint8_t y = PIXELS(ball->y);
    ball->y = (uint16_t)(FIXED(y) + (y < BALL_LOWEST ? guess.down : 0));
    ball->overdue = guess.across;
}

static Pong imagine(const Pong *real, Guess guess) {
    Pong pong = *real;
    guess_ball(&pong.ball, guess);
    guess_ball(&pong.second_ball, guess);
    pong.random = (Random){1, 1};
    pong.points_to_win = UINT8_MAX;
    return pong;
}

// ## Foreseeing
static Events step(Pong *pong, uint8_t seat, uint8_t pad) {
    const Mode *mode = pong->ladder.level > 0          ? &pong_ladder
                       : pong->seat_count > SIDE_COUNT ? &pong_doubles
                                                       : &pong_modern;
    uint8_t pads[MAX_SEATS] = {0};
    pads[seat] = pad;
    return mode->step(pong, pads);
}

// Takes all paddles but one off the court.
static void lift_paddles(Pong *pong, uint8_t kept) {
    for (uint8_t seat = 0; seat < pong->seat_count; seat++) {
        if (seat != kept) {
            pong->paddles[seat].y = 0;
            pong->paddles[seat].height = 0;
        }
    }
}

// How many pixels a ball has to fly to a paddle's face. Below 0 it has passed.
static int16_t distance_to(const Paddle *paddle, const Ball *ball) {
    return (int16_t)(ball->towards == LEFT_SIDE ? ball->x - paddle->x - PADDLE_WIDTH
                                                : paddle->x - BALL_SIZE - ball->x);
}

// When a ball will be at a paddle's face, and where.
typedef struct {
    uint8_t steps; // 1 for the next step; 0 if none comes
    uint8_t y;
} Arrival;

// A step carries a ball several pixels, so the last is flown only as far as the face.
static Arrival foresee(Pong pong, uint8_t seat) {
    lift_paddles(&pong, NO_SEAT);
    for (uint8_t steps = 1; steps < LONGEST_FLIGHT && pong.serve_steps == 0; steps++) {
        Ball balls[] = {pong.ball, pong.second_ball};
        for (Ball *ball = balls; ball < &balls[COUNT_OF(balls)]; ball++) {
            int16_t distance = distance_to(&pong.paddles[seat], ball);
            if (ball->towards == (seat & 1) && distance >= 0 && distance < pong_pixels_due(ball)) {
                pong_fly_and_collide(&pong, ball, (uint8_t)(distance + 1));
                return (Arrival){steps, PIXELS(ball->y)};
            }
        }
        step(&pong, seat, 0);
    }
    return (Arrival){0};
}

// The paddle's `y` that puts its middle on the ball's.
static int16_t centered_on(const Paddle *paddle, Arrival arrival) {
    return (int16_t)(arrival.y - (paddle->height - BALL_SIZE) / 2);
}

static int16_t apart(int16_t y, int16_t other) {
    return (int16_t)(y > other ? y - other : other - y);
}

// How far from its centered place the paddle may be now, and still get an end to the ball in time.
static int16_t reach(const Paddle *paddle, Arrival arrival) {
    return (int16_t)((paddle->height + BALL_SIZE) / 2 - 1 + arrival.steps * PADDLE_SPEED);
}

// ## A swing
//
// The paddle goes to its goal, and from the step of the hit on it holds a pad for spin.
typedef struct {
    int16_t goal;
    uint8_t spin;
} Swing;

enum { SPINS = 3, SWINGS = (2 * SWING_STRIDES + 1) * SPINS };

// The plainest come first: no spin, and the ball near the paddle's middle.
static Swing swing_numbered(int16_t number, const Paddle *paddle, Arrival arrival) {
    static const uint8_t spins[SPINS] = {0, PAD_UP, PAD_DOWN};
    int16_t place = number / SPINS;
    int16_t strides = (int16_t)(place % 2 ? -(place + 1) / 2 : place / 2);
    return (Swing){(int16_t)(centered_on(paddle, arrival) + strides * PADDLE_SPEED),
                   spins[number % SPINS]};
}

static uint8_t steer(const Paddle *paddle, int16_t goal) {
    int16_t gap = (int16_t)(goal - paddle->y);
    return gap < -PADDLE_SPEED / 2 ? PAD_UP : gap > PADDLE_SPEED / 2 ? PAD_DOWN : 0;
}

static uint8_t pad_of(Swing swing, const Paddle *paddle, bool is_due) {
    return is_due && swing.spin != 0 ? swing.spin : steer(paddle, swing.goal);
}

// Rolls the game out until the hit, and returns false for a miss.
static bool play_swing(Pong *pong, uint8_t seat, Swing swing, Arrival arrival) {
    lift_paddles(pong, seat);
    for (int16_t steps = 1; steps <= arrival.steps + 1; steps++) {
        uint8_t pad = pad_of(swing, &pong->paddles[seat], steps >= arrival.steps);
        if (step(pong, seat, pad) & EVENT_HIT) {
            return true;
        }
    }
    return false;
}

// ## Attack
//
// By how many pixels the other side would fall short of a return. Below 0 it has time to spare. In
// doubles the ball must pass both paddles.
static int16_t shortfall(const Pong *real, const Pong *returned, uint8_t side) {
    int16_t least = INT16_MAX;
    for (uint8_t seat = side; seat < real->seat_count; seat += SIDE_COUNT) {
        const Paddle *paddle = &real->paddles[seat];
        Arrival arrival = foresee(*returned, seat);
        int16_t gap = apart(centered_on(paddle, arrival), paddle->y);
        int16_t short_by =
            (int16_t)(arrival.steps == 0 ? COMES_BACK : gap - reach(paddle, arrival));
        least = short_by < least ? short_by : least;
    }
    return least;
}

// A miss in any corner outweighs the best of shots in the others.
static int32_t judge_swing(const Pong *real, uint8_t seat, Swing swing, Arrival arrival) {
    int32_t value = 0;
    for (size_t corner = 0; corner < COUNT_OF(corners); corner++) {
        Pong pong = imagine(real, corners[corner]);
        value +=
            play_swing(&pong, seat, swing, arrival) ? shortfall(real, &pong, !(seat & 1)) : MISSED;
    }
    return value;
}

static uint8_t attack(const Pong *real, uint8_t seat, Arrival arrival) {
    const Paddle *paddle = &real->paddles[seat];
    Swing best = {0};
    int32_t best_value = INT32_MIN;
    for (int16_t number = 0; number < SWINGS; number++) {
        Swing swing = swing_numbered(number, paddle, arrival);
        int32_t value = judge_swing(real, seat, swing, arrival);
        if (value > best_value) {
            best_value = value;
            best = swing;
        }
    }
    return pad_of(best, paddle, arrival.steps == 1);
}

// ## Defence
//
// The same search, from the other side. Each swing that a rival could make leaves a range of places
// from which the master would reach the return, and it waits where they all overlap.
typedef struct {
    int16_t least, most;
} Interval;

static void cover_swings(Interval *range, const Pong *pong, uint8_t seat, uint8_t rival) {
    const Paddle *paddle = &pong->paddles[seat];
    Arrival theirs = foresee(*pong, rival);
    if (theirs.steps == 0 || theirs.steps > SWING_STEPS) {
        return;
    }
    for (int16_t number = 0; number < SWINGS; number++) {
        Pong returned = *pong;
        Swing swing = swing_numbered(number, &pong->paddles[rival], theirs);
        Arrival mine =
            play_swing(&returned, rival, swing, theirs) ? foresee(returned, seat) : (Arrival){0};
        if (mine.steps > 0) {
            int16_t spare =
                (int16_t)(reach(paddle, mine) - (PADDLE_SPEED - 1)); // it moves in strides
            int16_t least = (int16_t)(centered_on(paddle, mine) - spare);
            int16_t most = (int16_t)(centered_on(paddle, mine) + spare);
            range->least = least > range->least ? least : range->least;
            range->most = most < range->most ? most : range->most;
        }
    }
}

// As near to the middle as is safe. If no place is, halfway between the two worst returns.
static int16_t place_to_wait(const Pong *pong, uint8_t seat) {
    Interval range = {COURT_TOP, pong->paddles[seat].lowest};
    int16_t middle = (int16_t)((range.least + range.most) / 2);
    for (uint8_t rival = !(seat & 1); rival < pong->seat_count; rival += SIDE_COUNT) {
        cover_swings(&range, pong, seat, rival);
    }
    if (range.least > range.most) {
        return (int16_t)((range.least + range.most) / 2);
    }
    return (int16_t)(middle < range.least  ? range.least
                     : middle > range.most ? range.most
                                           : middle);
}

// ## One step
//
// Until its swing begins it stands squarely before the ball, which gives nothing away. Its guess at
// that place wavers by a pixel, so within a stride it rests, or the paddle would tremble.
uint8_t pong_master_policy(const Pong *real, uint8_t seat) {
    const Paddle *paddle = &real->paddles[seat];
    Pong pong = imagine(real, likeliest);
    Arrival arrival = foresee(pong, seat);
    if (arrival.steps == 0) {
        return steer(paddle, place_to_wait(&pong, seat));
    }
    if (arrival.steps <= SWING_STEPS) {
        return attack(real, seat, arrival);
    }
    int16_t goal = centered_on(paddle, arrival);
    return apart(goal, paddle->y) > PADDLE_SPEED ? steer(paddle, goal) : 0;
}
