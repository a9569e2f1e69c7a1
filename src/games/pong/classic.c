// # Classic Pong
//
// The rules of PongBoy, step for step, with every quirk: recordings of the original are tests of
// this file. It is the shortest game here, and the best one to read first.
//
// Positions are bytes, and a ball that slips past a wall wraps round as a byte does.
#include "games/pong/classic.h"

#include "base/checksum.h"
#include "games/pong/pong.h"

enum {
    PADDLE_HEIGHT = 40,
    PADDLE_HIGHEST = 24,
    PADDLE_LOWEST = 112,
    PLAYER_SPEED = 2,
    COMPUTER_DELAY = 1,

    // The ball meets a paddle anywhere in that paddle's zone.
    LEFT_ZONE_FIRST = 16,
    LEFT_ZONE_LAST = 24,
    RIGHT_ZONE_FIRST = 144,
    RIGHT_ZONE_LAST = 159,
    CEILING = 16,
    FLOOR = 152,
    LEFT_GOAL = 0,
    RIGHT_GOAL = 168,

    SERVE_PADDLE_Y = 64,
    SERVE_X = 84,
    SERVE_Y = 80,
    SERVE_FRAMES = 50,
    HIGHEST_SCORE = 99,
};

_Static_assert(sizeof(ClassicPong) <= STATE_CAPACITY, "classic Pong must fit a GameState");

// ## Serving
static void serve(ClassicPong *pong, uint8_t direction) {
    pong->left_y = SERVE_PADDLE_Y;
    pong->right_y = SERVE_PADDLE_Y;
    pong->ball_x = SERVE_X;
    pong->ball_y = SERVE_Y;
    pong->direction = direction;
    pong->standing.frames = SERVE_FRAMES;
}

static Events start(void *state, const Setup *setup) {
    (void)setup;
    serve(state, 0);
    return 0;
}

static Events score_point(ClassicPong *pong, uint8_t side) {
    uint16_t *score = &pong->standing.score[side];
    *score = *score == HIGHEST_SCORE ? 0 : *score + 1;
    serve(pong, side == 0 ? 0 : RIGHTWARD);
    return EVENT_POINT;
}

// ## The paddles
//
// The original compares the whole pad, so any other button freezes the paddle.
static inline void move_player(ClassicPong *pong, uint8_t pad) {
    if (pad == PAD_UP && pong->left_y > PADDLE_HIGHEST) {
        pong->left_y -= PLAYER_SPEED;
    } else if (pad == PAD_DOWN && pong->left_y < PADDLE_LOWEST) {
        pong->left_y += PLAYER_SPEED;
    }
}

// The computer chases the ball with its paddle's top edge, at every other step, and never rests.
static void move_computer(ClassicPong *pong) {
    if (pong->computer_wait-- > 0) {
        return;
    }
    pong->computer_wait = COMPUTER_DELAY;
    uint8_t y = pong->right_y;
    if (pong->ball_y < y) {
        if (y > PADDLE_HIGHEST) {
            pong->right_y--;
        }
    } else if (y < PADDLE_LOWEST) {
        pong->right_y++;
    }
}

// ## The ball
//
// The ball turns round at every step that it spends on a paddle, so one that comes in from the side
// rattles.
static Events bounce_off_paddle(ClassicPong *pong, uint8_t paddle_y) {
    uint8_t offset = (uint8_t)(pong->ball_y - paddle_y);
    if (offset > PADDLE_HEIGHT) {
        return 0;
    }
    uint8_t sideways = (pong->direction & RIGHTWARD) ^ RIGHTWARD;
    pong->direction = sideways | (offset >= PADDLE_HEIGHT / 2 ? SLANTED | DOWNWARD : SLANTED);
    return EVENT_HIT;
}

// In a paddle's zone the walls are forgotten.
static Events collide(ClassicPong *pong) {
    uint8_t x = pong->ball_x;
    if (x >= LEFT_ZONE_FIRST && x <= LEFT_ZONE_LAST) {
        return bounce_off_paddle(pong, pong->left_y);
    }
    if (x >= RIGHT_ZONE_FIRST && x <= RIGHT_ZONE_LAST) {
        return bounce_off_paddle(pong, pong->right_y);
    }
    uint8_t y = pong->ball_y;
    if (y < CEILING || y > FLOOR) {
        pong->direction = (pong->direction ^ DOWNWARD) | SLANTED;
        return EVENT_BOUNCE;
    }
    return 0;
}

static Events move_ball(ClassicPong *pong) {
    uint8_t direction = pong->direction;
    if (direction & RIGHTWARD) {
        if (++pong->ball_x == RIGHT_GOAL) {
            return score_point(pong, 0);
        }
    } else if (--pong->ball_x == LEFT_GOAL) {
        return score_point(pong, 1);
    }
    if (direction & SLANTED) {
        if (direction & DOWNWARD) {
            pong->ball_y++;
        } else {
            pong->ball_y--;
        }
    }
    return 0;
}

// ## One step
static Events step(void *state, const uint8_t *pads) {
    ClassicPong *pong = state;
    pong->standing.frames = 1;
    move_player(pong, pads[0]);
    move_computer(pong);
    Events events = collide(pong);
    return events | move_ball(pong);
}

static uint32_t checksum(const void *state) {
    const ClassicPong *pong = state;
    const uint8_t bytes[] = {pong->left_y, pong->right_y,   pong->ball_x,
                             pong->ball_y, pong->direction, pong->computer_wait};
    uint32_t sum = checksum_words(CHECKSUM_START, pong->standing.score, VERSION_1_SCORES);
    return checksum_bytes(sum, bytes, sizeof bytes);
}

// ## How it looks
//
// The sprites are the left paddle, the right paddle and the ball, in that order.
static void place_sprites(Sprite *sprite, const ClassicPong *pong) {
    sprite->y = pong->left_y;
    sprite++;
    sprite->y = pong->right_y;
    sprite++;
    sprite->y = pong->ball_y;
    sprite->x = pong->ball_x;
}

static void show_step(const void *state, Events events, View *view) {
    view->changed |= CHANGED_SPRITES;
    place_sprites(view->sprites, state);
    if (events & EVENT_POINT) {
        pong_show_scores(state, view);
    }
}

static void show(const void *state, View *view) {
    view->sprites[SPRITE_LEFT_PADDLE].x = CLASSIC_LEFT_X;
    view->sprites[SPRITE_RIGHT_PADDLE].x = CLASSIC_RIGHT_X;
    view->sprites[SPRITE_RIGHT_PADDLE].shape = SHAPE_RIGHT_PADDLE;
    view->sprites[SPRITE_BALL].shape = SHAPE_BALL;
    show_step(state, EVENT_POINT, view);
}

static bool locate(const void *state, uint8_t thing, Point *point) {
    const ClassicPong *pong = state;
    bool is_ball = thing == LOCATE_TARGET;
    point->x = (int16_t)((is_ball      ? pong->ball_x
                          : thing == 0 ? CLASSIC_LEFT_X
                                       : CLASSIC_RIGHT_X) -
                         SPRITE_LEFT);
    point->y = (int16_t)((is_ball      ? pong->ball_y
                          : thing == 0 ? pong->left_y
                                       : pong->right_y) -
                         SPRITE_TOP);
    return is_ball || thing < SIDE_COUNT;
}

// The computer is part of these rules, so the mode reads one pad only.
const Mode pong_classic = {
    .name = "classic",
    .rules_version = 1,
    .summary = "The original, quirks and all. It has no end.",
    .min_seats = 1,
    .max_seats = 1,
    .control = CONTROL_HOLD,
    .buttons = PAD_UP | PAD_DOWN,
    .state_size = sizeof(ClassicPong),
    .look = &pong_classic_look,
    .start = start,
    .step = step,
    .checksum = checksum,
    .show = show,
    .show_step = show_step,
    .locate = locate,
};
