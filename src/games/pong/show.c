// How modern Pong looks. The paddles are the first sprites, and the ball follows them.
#include "games/pong/modern.h"

// ## Sprites
#if HAS_FINE_SPRITES
// The rules move a ball by whole pixels across. A port that draws between pixels is told where it
// would be by now, or it would seem to stutter. Beside a paddle that would show them overlapping.
static void place_between_pixels(const Ball *ball, Sprite *sprite) {
    bool is_in_front =
        ball->x > LEFT_PADDLE_X + PADDLE_WIDTH && ball->x < RIGHT_PADDLE_X - BALL_SIZE;
    int32_t ahead = is_in_front ? ball->overdue : 0;
    int32_t x = FIXED(ball->x) + (ball->towards == LEFT_SIDE ? -ahead : ahead);
    int32_t y = ball->y + ball->slope * ahead / FIXED(1);
    y = y < FIXED(COURT_TOP) ? FIXED(COURT_TOP) : y > FIXED(BALL_LOWEST) ? FIXED(BALL_LOWEST) : y;
    sprite->x = PIXELS(x);
    sprite->y = PIXELS(y);
    sprite->fine_x = (uint8_t)x;
    sprite->fine_y = is_in_front ? (uint8_t)y : 0;
}
#endif

static void place_ball(const Ball *ball, Sprite *sprite) {
#if HAS_FINE_SPRITES
    place_between_pixels(ball, sprite);
#else
    sprite->x = ball->x;
    sprite->y = PIXELS(ball->y);
#endif
    if (ball->speed == 0) {
        sprite->y = 0;
    }
}

// ## The ladder's blocks
//
// Of the bricks' colours, this is the one least like a ball or a paddle.
enum { BLOCK_KIND = KIND_BRICK + 3 };

void pong_show_row(const void *state, uint8_t y, uint8_t *kinds) {
    uint8_t blocks = ((const Pong *)state)->ladder.blocks[y];
    for (uint8_t x = 0; x < FIELD_COLUMNS; x++) {
        kinds[x] = KIND_EMPTY;
    }
    for (uint8_t x = FIRST_BLOCK_COLUMN; blocks != 0; x++, blocks >>= 1) {
        kinds[x] = blocks & 1 ? BLOCK_KIND : KIND_EMPTY;
    }
}

static void remove_blocks(uint8_t blocks, uint8_t y, View *view) {
    for (uint8_t x = FIRST_BLOCK_COLUMN; blocks != 0; x++, blocks >>= 1) {
        if (blocks & 1) {
            view_change_cell(view, x, y, KIND_EMPTY);
        }
    }
}

static void remove_broken_blocks(const uint8_t *broken, View *view) {
    for (uint8_t y = 0; y < FIELD_ROWS; y++, broken++) {
        if (*broken != 0) {
            remove_blocks(*broken, y, view);
        }
    }
}

// ## The whole court
static void show_events(const Pong *pong, Events events, View *view) {
    if (events & EVENT_EAT) {
        remove_broken_blocks(pong->ladder.broken, view);
    }
    if (events & EVENT_POINT) {
        pong_show_scores(&pong->standing, view);
        view_add_stat(view, STAT_TARGET, 0, pong->points_to_win);
    }
    if (events & (EVENT_POINT | EVENT_TICK)) {
        view->count = (uint8_t)(pong->serve_steps + STEPS_A_COUNT - 1) / STEPS_A_COUNT;
        view->changed |= CHANGED_COUNT;
    }
}

static Sprite *place_paddles(const Paddle *paddle, Sprite *sprite, uint8_t count) {
    for (; count > 0; count--) {
        (sprite++)->y = (paddle++)->y;
    }
    return sprite;
}

void pong_show_step(const void *state, Events events, View *view) {
    const Pong *pong = state;
    view->changed |= CHANGED_SPRITES;
    place_ball(&pong->ball, place_paddles(pong->paddles, view->sprites, pong->seat_count));
    if (pong->ladder.level > 0) {
        place_ball(&pong->second_ball, &view->sprites[SPRITE_SECOND_BALL]);
        view->sprites[SPRITE_BUMPER].y = pong->ladder.bumper_y;
    }
    if (events != 0) {
        show_events(pong, events, view);
    }
}

void pong_show(const void *state, View *view) {
    const Pong *pong = state;
    Sprite *sprites = view->sprites;
    for (uint8_t seat = 0; seat < pong->seat_count; seat++) {
        sprites[seat].x = pong->paddles[seat].x;
        sprites[seat].shape = seat < SIDE_COUNT ? seat : SHAPE_FRONT_PADDLE - SIDE_COUNT + seat;
    }
    sprites[pong->seat_count].shape = SHAPE_BALL;
    if (pong->paddles[0].height < PADDLE_HEIGHT) {
        sprites[0].shape = SHAPE_SHORT_PADDLE;
    }
    if (pong->ladder.level > 0) {
        sprites[SPRITE_SECOND_BALL].shape = SHAPE_BALL;
        sprites[SPRITE_BUMPER].shape = SHAPE_BUMPER;
        sprites[SPRITE_BUMPER].x = BUMPER_X;
    }
    if (pong_court_has_blocks(pong)) {
        view->columns = FIELD_COLUMNS;
        view->rows = FIELD_ROWS;
        view->edge = EDGE_NONE;
    }
    pong_show_step(pong, EVENT_POINT, view);
}

// ## Places on the screen
//
// An effect is at the middle of the ball, or at the edge where it left.
static void add_effect(View *view, uint8_t kind, const Effect *place) {
    int16_t x = (int16_t)(place->x + BALL_SIZE / 2 - SPRITE_LEFT);
    view_add_effect(view, kind, place->seat,
                    (uint8_t)(x < 0               ? 0
                              : x >= SCREEN_WIDTH ? SCREEN_WIDTH - 1
                                                  : x),
                    (uint8_t)(place->y + BALL_SIZE / 2 - SPRITE_TOP));
}

void pong_show_effects(const void *state, Events events, View *view) {
    const Pong *pong = state;
    if (events & EVENT_POINT) {
        add_effect(view, EFFECT_POINT, &pong->point);
    }
    if (events & EVENT_HIT) {
        add_effect(view, EFFECT_HIT, &pong->hit);
    }
    if (events & (EVENT_BOUNCE | EVENT_EAT)) {
        add_effect(view, events & EVENT_EAT ? EFFECT_EAT : EFFECT_BOUNCE, &pong->bounce);
    }
}

bool pong_locate(const void *state, uint8_t thing, Point *point) {
    const Pong *pong = state;
    if (thing == LOCATE_TARGET) {
        bool is_second = pong->ball.speed == 0 && pong->second_ball.speed != 0;
        const Ball *ball = is_second ? &pong->second_ball : &pong->ball;
        point->x = (int16_t)(ball->x - SPRITE_LEFT);
        point->y = (int16_t)(PIXELS(ball->y) - SPRITE_TOP);
        return true;
    }
    if (thing >= pong->seat_count) {
        return false;
    }
    point->x = (int16_t)(pong->paddles[thing].x - SPRITE_LEFT);
    point->y = (int16_t)(pong->paddles[thing].y - SPRITE_TOP);
    return true;
}
