// # Pong's computer players
//
// They play as a person does. Something happens; a moment later they have made up their mind where
// to be, a little wrongly; and they go there in one move. Since they decide only after a serve, a
// hit or a bounce, they never jitter.
#include "games/pong/modern.h"

typedef struct {
    uint8_t reaction;    // steps from seeing to deciding
    uint8_t error;       // the most that it misjudges a ball by, in pixels
    uint8_t speed_error; // more, for each pixel a step of the ball's speed
    uint8_t boldness;    // how far from the paddle's middle it takes the ball, to place it
    bool foresees_bounces;
    bool returns_to_middle;
} Skill;

static const Skill skills[] = {
    [PLAYER_EASY] = {.reaction = 30, .error = 30, .speed_error = 8},
    [PLAYER_NORMAL] = {.reaction = 18, .error = 9, .speed_error = 6, .returns_to_middle = true},
    [PLAYER_HARD] = {.reaction = 14,
                     .error = 4,
                     .speed_error = 4,
                     .boldness = 6,
                     .foresees_bounces = true,
                     .returns_to_middle = true},
    [PLAYER_EXPERT] = {.reaction = 10,
                       .error = 1,
                       .speed_error = 2,
                       .boldness = 9,
                       .foresees_bounces = true,
                       .returns_to_middle = true},
};

// At top speed the ball can be back before a player has reacted, and two resting paddles could
// return it for ever. So a player who is still in a rally after this many hits lunges at random.
enum { TIRING_RALLY = 150 };

// What a player notices of the ball.
enum { SEEN_SERVE = 1, SEEN_GOING, SEEN_COMING, SEEN_COMING_DOWN };

typedef struct {
    uint8_t seen;
    uint8_t hesitation; // steps until it acts on what it saw
    uint8_t goal;       // where it wants its paddle; 0 until it has decided
} Memory;

_Static_assert(sizeof(Memory) == PONG_MEMORY_SIZE, "the mode must know how much to clear");

// Where the ball touches each paddle's face, and its top when it meets a paddle's middle.
enum {
    LEFT_FACE = LEFT_PADDLE_X + PADDLE_WIDTH,
    RIGHT_FACE = RIGHT_PADDLE_X - BALL_SIZE,
    SWEET_SPOT = (PADDLE_HEIGHT - BALL_SIZE) / 2,
};

// ## Foreseeing
static int16_t follow_line(uint8_t y, int16_t slope, uint8_t distance) {
    uint16_t drift =
        (uint16_t)((uint8_t)((uint16_t)(slope < 0 ? -slope : slope) / 16) * distance) / 16;
    return (int16_t)(slope < 0 ? y - drift : y + drift);
}

static int16_t fold_at_walls(int16_t y) {
    while (y < COURT_TOP || y > BALL_LOWEST) {
        y = (int16_t)((y < COURT_TOP ? 2 * COURT_TOP : 2 * BALL_LOWEST) - y);
    }
    return y;
}

static int16_t foresee_arrival(const Ball *ball, const Skill *skill) {
    int16_t distance = (int16_t)(ball->towards == 0 ? ball->x - LEFT_FACE : RIGHT_FACE - ball->x);
    int16_t y = follow_line(PIXELS(ball->y), ball->slope, (uint8_t)(distance < 0 ? 0 : distance));
    if (skill->foresees_bounces) {
        return fold_at_walls(y);
    }
    // The others see a ball heading for a wall, and go only part of the way to meet it.
    if (y < COURT_TOP) {
        return COURT_TOP + PADDLE_HEIGHT;
    }
    return y > BALL_LOWEST ? BALL_LOWEST - PADDLE_HEIGHT : y;
}

// ## Deciding
//
// Of the returns that it dares, the one that lands furthest from the other paddle.
static int8_t choose_offset(uint8_t y, uint8_t rival_y, int8_t boldness) {
    int8_t best = 0;
    int16_t widest = -1;
    for (int8_t offset = (int8_t)-boldness; offset <= boldness;
         offset = (int8_t)(offset + boldness)) {
        int16_t slope = pong_return_slope(offset, 0);
        int16_t landing = fold_at_walls(follow_line(y, slope, RIGHT_FACE - LEFT_FACE));
        int16_t gap = (int16_t)(landing - rival_y - SWEET_SPOT);
        gap = (int16_t)(gap < 0 ? -gap : gap);
        if (gap > widest) {
            widest = gap;
            best = offset;
        }
    }
    return best;
}

// The difference of two draws: small errors are common, and large ones rare.
static int16_t misjudge(const Ball *ball, const Skill *skill, Random *random) {
    uint16_t for_speed = (uint16_t)(skill->speed_error * (uint8_t)(ball->speed / 16)) / 16;
    uint16_t range = (uint16_t)(1 + skill->error + for_speed);
    uint16_t too_low = random_below(random, range);
    return (int16_t)(too_low - random_below(random, range));
}

static uint8_t choose_goal(const Pong *pong, Brain *brain, uint8_t seen) {
    const Skill *skill = &skills[brain->skill];
    if (seen == SEEN_SERVE) {
        return PADDLE_MIDDLE;
    }
    if (seen == SEEN_GOING) {
        return skill->returns_to_middle ? PADDLE_MIDDLE : pong->paddles[brain->side].y;
    }
    int16_t y = foresee_arrival(&pong->ball, skill);
    if (skill->boldness > 0) {
        uint8_t rival_y = pong->paddles[brain->side ^ 1].y;
        y = (int16_t)(y - choose_offset((uint8_t)y, rival_y, (int8_t)skill->boldness));
    }
    y = (int16_t)(y - SWEET_SPOT + misjudge(&pong->ball, skill, &brain->random));
    return (uint8_t)(y < COURT_TOP ? COURT_TOP : y > PADDLE_LOWEST ? PADDLE_LOWEST : y);
}

// ## Playing
//
// To a player who did not foresee it, a bounce is news.
static uint8_t watch_ball(const Pong *pong, const Brain *brain) {
    if (pong->serve_steps > 0) {
        return SEEN_SERVE;
    }
    if (pong->ball.towards != brain->side) {
        return SEEN_GOING;
    }
    bool notices_slope = !skills[brain->skill].foresees_bounces;
    return notices_slope && pong->ball.slope > 0 ? SEEN_COMING_DOWN : SEEN_COMING;
}

uint8_t pong_think(const void *state, Brain *brain) {
    const Pong *pong = state;
    Memory *memory = (Memory *)brain->memory;
    uint8_t seen = watch_ball(pong, brain);
    if (seen != memory->seen && pong->rally >= TIRING_RALLY) {
        memory->seen = seen;
        memory->goal =
            (uint8_t)(COURT_TOP + random_below(&brain->random, PADDLE_LOWEST - COURT_TOP));
    } else if (seen != memory->seen) {
        memory->seen = seen;
        memory->hesitation = skills[brain->skill].reaction;
    }
    if (memory->hesitation > 0 && --memory->hesitation == 0) {
        memory->goal = choose_goal(pong, brain, seen);
    }

    // A paddle moves in strides, so it stops when it is within half a stride of its goal.
    uint8_t y = pong->paddles[brain->side].y;
    if (memory->goal == 0) {
        return 0;
    }
    if (y > memory->goal + PADDLE_SPEED / 2) {
        return PAD_UP;
    }
    return y < memory->goal - PADDLE_SPEED / 2 ? PAD_DOWN : 0;
}
