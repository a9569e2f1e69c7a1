// What a bot is told of Pong. Places are a thing's top left corner, in pixels of the 160x144
// screen, and a velocity is in 256ths of a pixel a step.
#include "games/pong/classic.h"
#include "games/pong/modern.h"

static void add_box(Facts *facts, int32_t x, int32_t y, int32_t width, int32_t height) {
    facts->number(facts, "x", x - SPRITE_LEFT);
    facts->number(facts, "y", y - SPRITE_TOP);
    facts->number(facts, "width", width);
    facts->number(facts, "height", height);
}

static void add_moving_box(Facts *facts, Point place, Point size, Point velocity) {
    facts->open(facts, NULL, false);
    add_box(facts, place.x, place.y, size.x, size.y);
    facts->number(facts, "vx", velocity.x);
    facts->number(facts, "vy", velocity.y);
    facts->close(facts, false);
}

static void add_paddle(Facts *facts, const Paddle *paddle, int16_t width) {
    add_moving_box(facts, (Point){paddle->x, paddle->y}, (Point){width, paddle->height},
                   (Point){0, (int16_t)(paddle->motion * PADDLE_SPEED * FIXED(1))});
}

// A ball that waits for the serve has no velocity yet, since its angle is a matter of chance.
static void add_ball(Facts *facts, const Pong *pong, const Ball *ball) {
    int32_t speed = pong->serve_steps > 0 ? 0 : ball->speed;
    if (ball->speed != 0) {
        add_moving_box(facts, (Point){ball->x, PIXELS(ball->y)}, (Point){BALL_SIZE, BALL_SIZE},
                       (Point){(int16_t)(ball->towards == LEFT_SIDE ? -speed : speed),
                               (int16_t)(speed * ball->slope / FIXED(1))});
    }
}

static void add_obstacles(Facts *facts, const Ladder *ladder) {
    facts->open(facts, "bumpers", true);
    if (ladder->bumper_y != 0) {
        add_moving_box(facts, (Point){BUMPER_X, ladder->bumper_y},
                       (Point){BUMPER_WIDTH, BUMPER_HEIGHT},
                       (Point){0, (int16_t)(ladder->bumper_motion * FIXED(1))});
    }
    facts->close(facts, true);
    facts->open(facts, "blocks", true);
    for (int32_t row = 0; row < FIELD_ROWS; row++) {
        for (int32_t column = 0; column < BLOCK_COLUMNS; column++) {
            if (ladder->blocks[row] >> column & 1) {
                facts->open(facts, NULL, false);
                add_box(facts, SPRITE_LEFT + (FIRST_BLOCK_COLUMN + column) * CELL_PIXELS,
                        SPRITE_TOP + FIELD_TOP + row * CELL_PIXELS, CELL_PIXELS, CELL_PIXELS);
                facts->close(facts, false);
            }
        }
    }
    facts->close(facts, true);
}

static void describe_modern(const Pong *pong, Facts *facts) {
    facts->number(facts, "top", COURT_TOP - SPRITE_TOP);
    facts->number(facts, "bottom", COURT_BOTTOM - SPRITE_TOP);
    facts->number(facts, "to", pong->points_to_win);
    facts->number(facts, "serve", pong->serve_steps);
    facts->number(facts, "rally", pong->rally);
    facts->open(facts, "balls", true);
    add_ball(facts, pong, &pong->ball);
    add_ball(facts, pong, &pong->second_ball);
    facts->close(facts, true);
    facts->open(facts, "paddles", true);
    for (uint8_t seat = 0; seat < pong->seat_count; seat++) {
        add_paddle(facts, &pong->paddles[seat], PADDLE_WIDTH);
    }
    facts->close(facts, true);
    if (pong->ladder.level > 0) {
        add_obstacles(facts, &pong->ladder);
    }
}

static void describe_classic(const ClassicPong *pong, Facts *facts) {
    const Shape *shapes = pong_classic_look.shapes;
    int16_t vx = pong->direction & RIGHTWARD ? 256 : -256;
    int16_t vy = !(pong->direction & SLANTED) ? 0 : pong->direction & DOWNWARD ? 256 : -256;
    facts->number(facts, "top", 0);
    facts->number(facts, "bottom", SCREEN_HEIGHT);
    facts->open(facts, "balls", true);
    add_moving_box(facts, (Point){pong->ball_x, pong->ball_y},
                   (Point){shapes[SHAPE_BALL].width, shapes[SHAPE_BALL].height}, (Point){vx, vy});
    facts->close(facts, true);
    facts->open(facts, "paddles", true);
    const Shape *shape = &shapes[SHAPE_LEFT_PADDLE];
    add_paddle(facts, &(Paddle){.x = CLASSIC_LEFT_X, .y = pong->left_y, .height = shape->height},
               shape->width);
    add_paddle(facts, &(Paddle){.x = CLASSIC_RIGHT_X, .y = pong->right_y, .height = shape->height},
               shape->width);
    facts->close(facts, true);
}

static void describe(const Mode *mode, const void *state, Facts *facts) {
    const Standing *standing = state;
    facts->number(facts, "width", SCREEN_WIDTH);
    facts->number(facts, "height", SCREEN_HEIGHT);
    facts->open(facts, "scores", true);
    facts->number(facts, NULL, standing->score[LEFT_SIDE]);
    facts->number(facts, NULL, standing->score[RIGHT_SIDE]);
    facts->close(facts, true);
    if (mode == &pong_classic) {
        describe_classic(state, facts);
    } else {
        describe_modern(state, facts);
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
