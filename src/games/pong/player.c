// # Pong's computer players
//
// They play as a person does. Something happens; a moment later they have made up their mind where
// to be, a little wrongly; and they go there in one move. Since they decide only after a serve, a
// hit or a bounce, they never jitter, and in most steps they have nothing to work out. The
// master is of another kind, and has a file of its own.
#include "games/pong/modern.h"

// ## Skills
typedef struct {
    uint8_t reaction;    // steps from seeing to deciding
    uint8_t error;       // the most that it misjudges a ball by, in pixels
    uint8_t speed_error; // more, for each pixel a step of the ball's speed
    uint8_t boldness;    // how far from the paddle's middle it takes the ball, to place it
    bool foresees_bounces;
    bool returns_to_middle;
} Skill;

// One for each level of the ladder. Four of them are also the players with names.
static const Skill skills[LADDER_LEVELS] = {
    {30, 30, 8, 0, false, false},                                                          // easy
    {24, 20, 7, 0, false, false}, {20, 13, 6, 0, false, true}, {18, 9, 6, 0, false, true}, // normal
    {17, 8, 6, 0, false, true},   {14, 4, 4, 6, true, true},                               // hard
    {12, 3, 4, 6, true, true},    {10, 1, 2, 9, true, true},                               // expert
};

static const Skill *skill_of(const Pong *pong, const AiState *ai) {
    static const uint8_t named[] = {
        [PLAYER_EASY] = 0,
        [PLAYER_NORMAL] = 3,
        [PLAYER_HARD] = 5,
        [PLAYER_EXPERT] = 7,
#if HAS_MASTER
        [PLAYER_MASTER] = 7, // once it is tired
#endif
    };
    bool is_ladders_opponent = pong->ladder.level > 0 && ai->seat == 1;
    return &skills[is_ladders_opponent ? pong->ladder.level - 1 : named[ai->skill]];
}

// At top speed the ball can be back before a player has reacted, and two resting paddles could
// return it for ever. So a player who is still in a rally after this many hits lunges at random.
enum { TIRING_RALLY = 150 };

// What a player notices of the ball. The higher bits count a ladder's deflections.
enum { SEEN_SERVE = 1, SEEN_GOING, SEEN_COMING, SEEN_COMING_DOWN, SEEN_SECOND_BALL = 8 };

typedef struct {
    uint8_t news; // the state's, when it last looked
    uint8_t seen;
    uint8_t hesitation; // steps until it acts on what it saw
    uint8_t goal;       // where it wants its paddle; 0 until it has decided
} Memory;

_Static_assert(sizeof(Memory) == PONG_MEMORY_SIZE, "the mode must know how much to clear");

// ## Foreseeing
enum { ACROSS_THE_COURT = RIGHT_PADDLE_X - LEFT_PADDLE_X - PADDLE_WIDTH - BALL_SIZE };

// How far a ball has to fly to the seat's paddle, or NOT_COMING.
enum { NOT_COMING = 0xFF };
static uint8_t distance_to(const Pong *pong, const Ball *ball, uint8_t seat) {
    uint8_t paddle_x = pong->paddles[seat].x;
    if (ball->speed == 0 || ball->towards != (seat & 1)) {
        return NOT_COMING;
    }
    int16_t distance = (int16_t)(ball->towards == LEFT_SIDE ? ball->x - paddle_x - PADDLE_WIDTH
                                                            : paddle_x - BALL_SIZE - ball->x);
    return (uint8_t)(distance < 0 ? 0 : distance);
}

static const Ball *nearest_ball(const Pong *pong, uint8_t seat) {
    bool is_second = pong->second_ball.speed != 0 && distance_to(pong, &pong->second_ball, seat) <
                                                         distance_to(pong, &pong->ball, seat);
    return is_second ? &pong->second_ball : &pong->ball;
}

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

static int16_t foresee_arrival(const Ball *ball, uint8_t distance, const Skill *skill) {
    int16_t y = follow_line(PIXELS(ball->y), ball->slope, distance);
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
// How far below a paddle's top the ball's top is, when their middles meet.
static uint8_t sweet_spot(const Paddle *paddle) {
    return (uint8_t)(paddle->height - BALL_SIZE) / 2;
}

// Of the returns that it dares, the one that lands furthest from the other paddle.
static int8_t choose_offset(uint8_t y, const Paddle *rival, int8_t boldness) {
    uint8_t rival_y = rival->y + sweet_spot(rival);
    int8_t best = 0;
    int16_t widest = -1;
    for (int8_t offset = (int8_t)-boldness; offset <= boldness;
         offset = (int8_t)(offset + boldness)) {
        int16_t slope = pong_return_slope(offset, 0);
        int16_t gap = (int16_t)(fold_at_walls(follow_line(y, slope, ACROSS_THE_COURT)) - rival_y);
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

static uint8_t choose_goal(const Pong *pong, AiState *ai) {
    const Skill *skill = skill_of(pong, ai);
    const Paddle *paddle = &pong->paddles[ai->seat];
    const Ball *ball = nearest_ball(pong, ai->seat);
    uint8_t distance = distance_to(pong, ball, ai->seat);
    if (pong->serve_steps > 0) {
        return PADDLE_MIDDLE;
    }
    if (distance == NOT_COMING) {
        return skill->returns_to_middle ? PADDLE_MIDDLE : paddle->y;
    }
    int16_t y = foresee_arrival(ball, distance, skill);
    if (skill->boldness > 0) {
        const Paddle *rival = &pong->paddles[ball->towards ^ 1];
        uint8_t boldness = paddle->height < PADDLE_HEIGHT ? skill->boldness / 2 : skill->boldness;
        y = (int16_t)(y - choose_offset((uint8_t)y, rival, (int8_t)boldness));
    }
    y = (int16_t)(y - sweet_spot(paddle) + misjudge(ball, skill, &ai->random));
    return (uint8_t)(y < COURT_TOP ? COURT_TOP : y > paddle->lowest ? paddle->lowest : y);
}

// ## Playing
//
// To a player who did not foresee it, a bounce is news.
static uint8_t watch_ball(const Pong *pong, uint8_t seat, const Skill *skill) {
    const Ball *ball = nearest_ball(pong, seat);
    if (pong->serve_steps > 0) {
        return SEEN_SERVE;
    }
    if (distance_to(pong, ball, seat) == NOT_COMING) {
        return SEEN_GOING;
    }
    uint8_t seen = !skill->foresees_bounces && ball->slope > 0 ? SEEN_COMING_DOWN : SEEN_COMING;
    return (uint8_t)(seen | (ball == &pong->ball ? 0 : SEEN_SECOND_BALL) |
                     pong->ladder.deflections << 4);
}

static void notice(const Pong *pong, AiState *ai, Memory *memory) {
    const Skill *skill = skill_of(pong, ai);
    uint8_t seen = watch_ball(pong, ai->seat, skill);
    memory->news = pong->news;
    if (seen == memory->seen) {
        return;
    }
    memory->seen = seen;
    if (pong->rally < TIRING_RALLY) {
        memory->hesitation = skill->reaction;
    } else {
        memory->goal = (uint8_t)(COURT_TOP + random_below(&ai->random, PADDLE_LOWEST - COURT_TOP));
    }
}

// A paddle moves in strides, so it stops when it is within half a stride of its goal.
static uint8_t steer(Memory *memory, uint8_t y) {
    if (memory->hesitation > 0) {
        memory->hesitation--;
    }
    uint8_t goal = memory->goal;
    if (goal == 0) {
        return 0;
    }
    if (y > (uint8_t)(goal + PADDLE_SPEED / 2)) {
        return PAD_UP;
    }
    return y < (uint8_t)(goal - PADDLE_SPEED / 2) ? PAD_DOWN : 0;
}

uint8_t pong_policy(const void *state, AiState *ai) {
    const Pong *pong = state;
#if HAS_MASTER
    if (ai->skill == PLAYER_MASTER && pong->rally < TIRING_RALLY) {
        return pong_master_policy(pong, ai->seat);
    }
#endif
    Memory *memory = (Memory *)ai->memory;
    if (memory->news != pong->news) {
        notice(pong, ai, memory);
    }
    if (memory->hesitation == 1) {
        memory->goal = choose_goal(pong, ai);
    }
    return steer(memory, pong->paddles[ai->seat].y);
}
