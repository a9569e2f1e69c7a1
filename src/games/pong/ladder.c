// # Pong's ladder
//
// Eight short matches against better and better opponents, on courts with a twist. The ball and the
// paddles are those of `modern.c`, and `midcourt.c` has the bumper and the blocks.
#include "base/checksum.h"
#include "games/pong/modern.h"

enum {
    POINTS_TO_WIN = 5,
    MOST_LOST_FOR_THREE_STARS = 1,
    MOST_LOST_FOR_TWO_STARS = 3,
    SCORE_A_POINT = 10,
    SCORE_A_POINT_AHEAD = 20, // at the end of a match that was won

    SHORT_PADDLE_HEIGHT = 18,
};

// ## The levels
//
// A row of blocks is a byte. They leave room for the scores, the countdown and the serve.
static const uint8_t two_walls[FIELD_ROWS] = {0x00, 0x00, 0x00, 0x42, 0x42, 0x42, 0x00, 0x00, 0x00,
                                              0x00, 0x00, 0x42, 0x42, 0x5A, 0x42, 0x42, 0x00};
static const uint8_t scattered[FIELD_ROWS] = {0x00, 0x00, 0x00, 0x81, 0x00, 0x42, 0x00, 0x00, 0x00,
                                              0x00, 0x81, 0x00, 0x42, 0x00, 0x81, 0x00, 0x00};

enum { TWIST_BUMPER = 1, TWIST_SHORT_PADDLE = 2, TWIST_TWO_BALLS = 4 };

// `player.c` has a skill for each level. The opponent here is the nearest of those with a name.
typedef struct {
    const char *name, *rival, *hint;
    uint8_t opponent, twists;
    const uint8_t *blocks;
} Rung;

static const Rung rungs[LADDER_LEVELS] = {
    {"Warm-up", "Snail", "The paddle's ends return it steeply", PLAYER_EASY, 0, NULL},
    {"Brickyard", "Beaver", "Blocks turn the ball, and break", PLAYER_EASY, 0, two_walls},
    {"Bumper", "Goat", "The bumper sends it straight back", PLAYER_NORMAL, TWIST_BUMPER, NULL},
    {"Juggler", "Otter", "Each ball is worth a point", PLAYER_NORMAL, TWIST_TWO_BALLS, NULL},
    {"Toothpick", "Heron", "Your paddle is shorter", PLAYER_NORMAL, TWIST_SHORT_PADDLE, NULL},
    {"Pinball", "Hare", "Move as you hit, for spin", PLAYER_HARD, TWIST_BUMPER, scattered},
    {"Circus", "Seal", "Go for the nearer ball", PLAYER_HARD, TWIST_TWO_BALLS, scattered},
    {"Champion", "Tiger", "Aim away from the other paddle", PLAYER_EXPERT,
     TWIST_BUMPER | TWIST_SHORT_PADDLE, NULL},
};

static const char *level_name(uint8_t number) {
    return rungs[number - 1].name;
}

static const char *level_hint(uint8_t number) {
    return rungs[number - 1].hint;
}

static const char *rival_name(uint8_t number) {
    return rungs[number - 1].rival;
}

static const char *validate(Setup *setup) {
    setup->players[1] = rungs[setup->values[0] - 1].opponent;
    return NULL;
}

bool pong_court_has_blocks(const Pong *pong) {
    return pong->ladder.level > 0 && rungs[pong->ladder.level - 1].blocks != NULL;
}

// ## Serving and scoring
//
// Two balls are served back to back. The bumper waits out of the way, and broken blocks stay so.
static void prepare_serve(Pong *pong, uint8_t receiver) {
    Ladder *ladder = &pong->ladder;
    uint8_t twists = rungs[ladder->level - 1].twists;
    if (twists & TWIST_TWO_BALLS) {
        pong_prepare_serve(pong, receiver ^ 1);
        pong->second_ball = pong->ball;
    }
    pong_prepare_serve(pong, receiver);
    if (twists & TWIST_TWO_BALLS) {
        uint8_t aside = receiver == LEFT_SIDE ? (uint8_t)-BALL_SIZE : BALL_SIZE;
        pong->ball.x += aside;
        pong->second_ball.x -= aside;
    }
    if (twists & TWIST_BUMPER) {
        ladder->bumper_y = BUMPER_LOWEST;
        ladder->bumper_motion = -1;
    }
}

static Events start(void *state, const Setup *setup) {
    Pong *pong = state;
    const Rung *rung = &rungs[setup->values[0] - 1];
    pong_set_up_court(pong, setup, POINTS_TO_WIN);
    pong->ladder.level = (uint8_t)setup->values[0];
    if (rung->twists & TWIST_SHORT_PADDLE) {
        pong->paddles[0].height = SHORT_PADDLE_HEIGHT;
        pong->paddles[0].lowest = (uint8_t)(COURT_BOTTOM - SHORT_PADDLE_HEIGHT);
        pong->paddles[0].y += PADDLE_SPEED;
    }
    for (uint8_t row = 0; rung->blocks != NULL && row < FIELD_ROWS; row++) {
        pong->ladder.blocks[row] = rung->blocks[row];
    }
    prepare_serve(pong, LEFT_SIDE);
    return 0;
}

static void award_win(Standing *standing) {
    uint8_t lost = (uint8_t)standing->score[RIGHT_SIDE];
    standing->record += (uint8_t)((POINTS_TO_WIN - lost) * SCORE_A_POINT_AHEAD);
    standing->stars = lost <= MOST_LOST_FOR_THREE_STARS ? 3
                      : lost <= MOST_LOST_FOR_TWO_STARS ? 2
                                                        : 1;
}

static void explain(const void *state, Account *account) {
    const Standing *standing = state;
    account->star_labels[0] = "Match won";
    account->star_labels[1] = "Lost 3 at most";
    account->star_labels[2] = "Lost 1 at most";
    for (uint8_t star = 0; star < standing->stars; star++) {
        account->has_star[star] = true;
    }
    if (standing->stars > 0) {
        account->part_labels[0] = "Points x 10";
        account->part_labels[1] = "Lead x 20";
        account->parts[0] = POINTS_TO_WIN * SCORE_A_POINT;
        account->parts[1] = standing->record - account->parts[0];
    }
}

// Each ball is worth a point, and the next serve waits until both are out.
static Events play_ball(Pong *pong, Ball *ball) {
    uint8_t pixels = pong_pixels_due(ball);
    if (pong_is_near_obstacle(&pong->ladder, ball, pixels)) {
        return pong_fly_among_obstacles(pong, ball, pixels);
    }
    pixels = pong_fly_in_the_open(pong, ball, pixels);
    Events events = pixels > 0 ? pong_fly_and_collide(pong, ball, pixels) : 0;
    if (!(events & EVENT_POINT)) {
        return events;
    }
    uint8_t loser = ball->towards;
    ball->speed = 0;
    events |= pong_score_point(pong, loser);
    if (loser == RIGHT_SIDE) {
        pong->standing.record += SCORE_A_POINT;
    }
    if (pong->standing.result == RESULT_P1) {
        award_win(&pong->standing);
    } else if (!(events & EVENT_OVER) && pong->ball.speed == 0 && pong->second_ball.speed == 0) {
        prepare_serve(pong, loser);
    }
    return events;
}

// ## One step
static Events step(void *state, const uint8_t *pads) {
    Pong *pong = state;
    Ladder *ladder = &pong->ladder;
    for (uint8_t row = 0; ladder->has_broken && row < FIELD_ROWS; row++) {
        ladder->broken[row] = 0;
    }
    ladder->has_broken = false;
    pong_move_paddles(pong, pads);
    if (pong->serve_steps > 0) {
        return pong_count_down(pong);
    }
    if (ladder->bumper_y != 0) {
        pong_move_bumper(pong);
    }
    if (pong->second_ball.speed != 0) {
        pong_stop_paddles_at(pong, &pong->second_ball); // before the first ball relies on them
    }
    Events events = play_ball(pong, &pong->ball);
    if (pong->second_ball.speed != 0 && pong->serve_steps == 0 && !(events & EVENT_OVER)) {
        events |= play_ball(pong, &pong->second_ball);
    }
    return events;
}

static uint32_t checksum(const void *state) {
    const Pong *pong = state;
    const Ladder *ladder = &pong->ladder;
    const uint8_t bytes[] = {ladder->level, ladder->bumper_y, (uint8_t)ladder->bumper_motion};
    uint32_t sum = pong_checksum_ball(pong_checksum(pong), &pong->second_ball);
    return checksum_bytes(checksum_bytes(sum, bytes, sizeof bytes), ladder->blocks, FIELD_ROWS);
}

static const Option options[] = {
    {.name = "level", .label = "Level", .min = 1, .max = LADDER_LEVELS, .default_value = 1},
};

const Mode pong_ladder = {
    .name = "ladder",
    .rules_version = 1,
    .summary = "Eight opponents, on courts with a twist.",
    .min_seats = 2,
    .max_seats = 2,
    .options = options,
    .option_count = COUNT_WITHIN(options, MAX_OPTIONS),
    .level_name = level_name,
    .level_hint = level_hint,
    .rival_name = rival_name,
    .explain = explain,
    .record_label = "Score",
    .validate = validate,
    .start = start,
    .step = step,
    .checksum = checksum,
    .show_row = pong_show_row,
    ON_THE_MODERN_COURT,
};
