// What a bot is told of Pong. Places are a thing's top left corner, in pixels of the 160x144
// screen, and a velocity is in 256ths of a pixel a step.
#include "games/pong/classic.h"
#include "games/pong/modern.h"

static void add_box(Visitor *visitor, int32_t x, int32_t y, int32_t width, int32_t height) {
    visitor->number(visitor, "x", x - SPRITE_LEFT);
    visitor->number(visitor, "y", y - SPRITE_TOP);
    visitor->number(visitor, "width", width);
    visitor->number(visitor, "height", height);
}

static void add_moving_box(Visitor *visitor, Point place, Point size, Point velocity) {
    visitor->open(visitor, NULL, false);
    add_box(visitor, place.x, place.y, size.x, size.y);
    visitor->number(visitor, "vx", velocity.x);
    visitor->number(visitor, "vy", velocity.y);
    visitor->close(visitor, false);
}

static void add_paddle(Visitor *visitor, const Paddle *paddle, int16_t width) {
    add_moving_box(visitor, (Point){paddle->x, paddle->y}, (Point){width, paddle->height},
                   (Point){0, (int16_t)(paddle->motion * PADDLE_SPEED * FIXED(1))});
}

// A ball that waits for the serve has no velocity yet, since its angle is a matter of chance.
static void add_ball(Visitor *visitor, const Pong *pong, const Ball *ball) {
    int32_t speed = pong->serve_steps > 0 ? 0 : ball->speed;
    if (ball->speed != 0) {
        add_moving_box(visitor, (Point){ball->x, PIXELS(ball->y)}, (Point){BALL_SIZE, BALL_SIZE},
                       (Point){(int16_t)(ball->towards == LEFT_SIDE ? -speed : speed),
                               (int16_t)(speed * ball->slope / FIXED(1))});
    }
}

static void add_obstacles(Visitor *visitor, const Ladder *ladder) {
    visitor->open(visitor, "bumpers", true);
    if (ladder->bumper_y != 0) {
        add_moving_box(visitor, (Point){BUMPER_X, ladder->bumper_y},
                       (Point){BUMPER_WIDTH, BUMPER_HEIGHT},
                       (Point){0, (int16_t)(ladder->bumper_motion * FIXED(1))});
    }
    visitor->close(visitor, true);
    visitor->open(visitor, "blocks", true);
    for (int32_t row = 0; row < FIELD_ROWS; row++) {
        for (int32_t column = 0; column < BLOCK_COLUMNS; column++) {
            if (ladder->blocks[row] >> column & 1) {
                visitor->open(visitor, NULL, false);
                add_box(visitor, SPRITE_LEFT + (FIRST_BLOCK_COLUMN + column) * CELL_PIXELS,
                        SPRITE_TOP + FIELD_TOP + row * CELL_PIXELS, CELL_PIXELS, CELL_PIXELS);
                visitor->close(visitor, false);
            }
        }
    }
    visitor->close(visitor, true);
}

static void describe_modern(const Pong *pong, Visitor *visitor) {
    visitor->number(visitor, "top", COURT_TOP - SPRITE_TOP);
    visitor->number(visitor, "bottom", COURT_BOTTOM - SPRITE_TOP);
    visitor->number(visitor, "to", pong->points_to_win);
    visitor->number(visitor, "serve", pong->serve_steps);
    visitor->number(visitor, "rally", pong->rally);
    visitor->open(visitor, "balls", true);
    add_ball(visitor, pong, &pong->ball);
    add_ball(visitor, pong, &pong->second_ball);
    visitor->close(visitor, true);
    visitor->open(visitor, "paddles", true);
    for (uint8_t seat = 0; seat < pong->seat_count; seat++) {
        add_paddle(visitor, &pong->paddles[seat], PADDLE_WIDTH);
    }
    visitor->close(visitor, true);
    if (pong->ladder.level > 0) {
        add_obstacles(visitor, &pong->ladder);
    }
}

static void describe_classic(const ClassicPong *pong, Visitor *visitor) {
    const Shape *shapes = pong_classic_look.shapes;
    int16_t vx = pong->direction & RIGHTWARD ? 256 : -256;
    int16_t vy = !(pong->direction & SLANTED) ? 0 : pong->direction & DOWNWARD ? 256 : -256;
    visitor->number(visitor, "top", 0);
    visitor->number(visitor, "bottom", SCREEN_HEIGHT);
    visitor->open(visitor, "balls", true);
    add_moving_box(visitor, (Point){pong->ball_x, pong->ball_y},
                   (Point){shapes[SHAPE_BALL].width, shapes[SHAPE_BALL].height}, (Point){vx, vy});
    visitor->close(visitor, true);
    visitor->open(visitor, "paddles", true);
    const Shape *shape = &shapes[SHAPE_LEFT_PADDLE];
    add_paddle(visitor, &(Paddle){.x = CLASSIC_LEFT_X, .y = pong->left_y, .height = shape->height},
               shape->width);
    add_paddle(visitor,
               &(Paddle){.x = CLASSIC_RIGHT_X, .y = pong->right_y, .height = shape->height},
               shape->width);
    visitor->close(visitor, true);
}

static void describe(const Mode *mode, const void *state, Visitor *visitor) {
    const Standing *standing = state;
    visitor->number(visitor, "width", SCREEN_WIDTH);
    visitor->number(visitor, "height", SCREEN_HEIGHT);
    visitor->open(visitor, "scores", true);
    visitor->number(visitor, NULL, standing->score[LEFT_SIDE]);
    visitor->number(visitor, NULL, standing->score[RIGHT_SIDE]);
    visitor->close(visitor, true);
    if (mode == &pong_classic) {
        describe_classic(state, visitor);
    } else {
        describe_modern(state, visitor);
    }
}

static void trace(const void *state, Text *line) {
    const ClassicPong *pong = state;
    const uint16_t numbers[] = {pong->left_y,           pong->right_y,   pong->ball_x,
                                pong->ball_y,           pong->direction, pong->standing.score[0],
                                pong->standing.score[1]};
    text_set(line, "");
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        text_add(line, i > 0 ? " " : "");
        text_add_number(line, numbers[i]);
    }
}

const Observer pong_observer = {.game = &pong_game, .describe = describe, .trace = trace};
