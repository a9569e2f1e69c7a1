// # Pong as an environment
//
// A learner sees a short vector, or the court's pixels. A seat on the right sees the court in a
// mirror, so one policy plays either side.
#include <string.h>

#include "core/environment.h"
#include "games/pong/classic.h"
#include "games/pong/modern.h"

// Classic scores start again from 0 here.
enum { CLASSIC_SCORES = 100 };

// ## The vector
//
// A first pass gathers the state's whole numbers where their floats will be. The second centres and
// scales them, which a compiler does four at a time.
enum { BALL_X, BALL_Y, BALL_VX, BALL_VY, OWN_Y, RIVAL_Y, OWN_SCORE, RIVAL_SCORE, BASIC_LENGTH };
enum { PARTNER_Y = BASIC_LENGTH, RIVALS_PARTNER_Y, DOUBLES_LENGTH };
enum { SECOND_BALL = BASIC_LENGTH, BUMPER_Y = SECOND_BALL + BALL_VY + 1, LADDER_LENGTH };

// What counts as 1: pixels from the middle of the screen, and 256ths of a pixel a step.
#define UNIT_OF_PLACE 64.0F
#define UNIT_OF_SPEED 2048.0F

typedef struct {
    int32_t zero[LADDER_LENGTH];
    float scale[LADDER_LENGTH];
} Scales;

static void scale_y(Scales *scales, int32_t index, int32_t height) {
    scales->zero[index] = SPRITE_TOP + (SCREEN_HEIGHT - height) / 2;
    scales->scale[index] = 1.0F / UNIT_OF_PLACE;
}

static void scale_ball(Scales *scales, int32_t first, int32_t size, uint8_t side) {
    float mirror = side == LEFT_SIDE ? 1.0F : -1.0F;
    scales->zero[first + BALL_X] = SPRITE_LEFT + (SCREEN_WIDTH - size) / 2;
    scales->scale[first + BALL_X] = mirror / UNIT_OF_PLACE;
    scale_y(scales, first + BALL_Y, size);
    scales->scale[first + BALL_VX] = mirror / UNIT_OF_SPEED;
    scales->scale[first + BALL_VY] = 1.0F / UNIT_OF_SPEED;
}

static void scale_scores(Scales *scales, int32_t highest) {
    scales->scale[OWN_SCORE] = 1.0F / (float)highest;
    scales->scale[RIVAL_SCORE] = 1.0F / (float)highest;
}

static Scales modern_scales(const Pong *pong, uint8_t seat) {
    Scales scales = {0};
    scale_ball(&scales, 0, BALL_SIZE, seat % SIDE_COUNT);
    scale_y(&scales, OWN_Y, pong->paddles[seat].height);
    scale_y(&scales, RIVAL_Y, pong->paddles[seat ^ 1].height);
    scale_scores(&scales, pong->points_to_win);
    if (pong->ladder.level > 0) {
        scale_ball(&scales, SECOND_BALL, BALL_SIZE, seat % SIDE_COUNT);
        scale_y(&scales, BUMPER_Y, BUMPER_HEIGHT);
    } else {
        scale_y(&scales, PARTNER_Y, PADDLE_HEIGHT);
        scale_y(&scales, RIVALS_PARTNER_Y, PADDLE_HEIGHT);
    }
    return scales;
}

static Scales classic_scales(void) {
    const Shape *shapes = pong_classic_look.shapes;
    Scales scales = {0};
    scale_ball(&scales, 0, shapes[SHAPE_BALL].width, LEFT_SIDE);
    scale_y(&scales, OWN_Y, shapes[SHAPE_LEFT_PADDLE].height);
    scale_y(&scales, RIVAL_Y, shapes[SHAPE_RIGHT_PADDLE].height);
    scale_scores(&scales, CLASSIC_SCORES);
    return scales;
}

// A ball that waits for the serve has no velocity yet, since its angle is a matter of chance.
static inline void gather_ball(const Pong *pong, const Ball *ball, int32_t *numbers) {
    int32_t speed = (pong->serve_steps == 0) * ball->speed;
    numbers[BALL_X] = ball->x;
    numbers[BALL_Y] = PIXELS(ball->y);
    numbers[BALL_VX] = (2 * ball->towards - 1) * speed;
    numbers[BALL_VY] = speed * ball->slope / FIXED(1);
}

static inline void gather_first_ball(const Pong *pong, size_t seat, int32_t *numbers) {
    gather_ball(pong, &pong->ball, numbers);
    numbers[OWN_Y] = pong->paddles[seat].y;
    numbers[RIVAL_Y] = pong->paddles[seat ^ 1].y;
    numbers[OWN_SCORE] = pong->standing.score[seat % SIDE_COUNT];
    numbers[RIVAL_SCORE] = pong->standing.score[(seat ^ 1) % SIDE_COUNT];
}

// The balls in play come first, and what is missing is 0.
static void gather_ladder(const Pong *pong, const Scales *scales, int32_t *numbers) {
    const Ball *balls[] = {&pong->ball, &pong->second_ball};
    memcpy(numbers, scales->zero, (BALL_VY + 1) * sizeof *numbers);
    memcpy(&numbers[SECOND_BALL], &scales->zero[SECOND_BALL],
           (LADDER_LENGTH - SECOND_BALL) * sizeof *numbers);
    for (size_t i = 0, first = 0; i < COUNT_OF(balls); i++) {
        if (balls[i]->speed != 0) {
            gather_ball(pong, balls[i], &numbers[first]);
            first = SECOND_BALL;
        }
    }
    if (pong->ladder.bumper_y != 0) {
        numbers[BUMPER_Y] = pong->ladder.bumper_y;
    }
}

static void gather_classic(const ClassicPong *pong, int32_t *numbers) {
    int32_t sinks = pong->direction & DOWNWARD ? FIXED(1) : -FIXED(1);
    numbers[BALL_X] = pong->ball_x;
    numbers[BALL_Y] = pong->ball_y;
    numbers[BALL_VX] = pong->direction & RIGHTWARD ? FIXED(1) : -FIXED(1);
    numbers[BALL_VY] = pong->direction & SLANTED ? sinks : 0;
    numbers[OWN_Y] = pong->left_y;
    numbers[RIVAL_Y] = pong->right_y;
    numbers[OWN_SCORE] = pong->standing.score[LEFT_SIDE];
    numbers[RIVAL_SCORE] = pong->standing.score[RIGHT_SIDE];
}

static void gather(const ObservationRequest *request, const Pong *pong, const Scales *scales,
                   int32_t *numbers) {
    if (request->mode == &pong_classic) {
        gather_classic((const ClassicPong *)pong, numbers);
        return;
    }
    gather_first_ball(pong, request->seat, numbers);
    if (pong->ladder.level > 0) {
        gather_ladder(pong, scales, numbers);
    } else {
        numbers[PARTNER_Y] = pong->paddles[request->seat ^ 2].y;
        numbers[RIVALS_PARTNER_Y] = pong->paddles[request->seat ^ 3].y;
    }
}

SPECIALIZED void scale_all(const ObservationRequest *request, const Scales *scales, size_t length) {
    int32_t zero[LADDER_LENGTH]; // copies, which no write to a vector can change
    float scale[LADDER_LENGTH];
    memcpy(zero, scales->zero, sizeof zero);
    memcpy(scale, scales->scale, sizeof scale);
    size_t stride = request->stride;
    uint8_t *end = &request->observations[request->count * stride];
    for (uint8_t *vector = request->observations; vector < end; vector += stride) {
#pragma GCC unroll 2
        for (size_t i = 0; i < length; i++) {
            ((float *)vector)[i] = (float)(((int32_t *)vector)[i] - zero[i]) * scale[i];
        }
    }
}

static void observe_vector(const ObservationRequest *request) {
    const void *const *states = request->states;
    Scales scales =
        request->mode == &pong_classic ? classic_scales() : modern_scales(states[0], request->seat);
    uint8_t *vector = request->observations;
    size_t count = request->count;
    size_t stride = request->stride;
    size_t seat = request->seat;
    if (request->mode != &pong_classic && request->shape.x == BASIC_LENGTH) {
        for (size_t i = 0; i < count; i++, vector += stride) {
            gather_first_ball(states[i], seat, (int32_t *)vector);
        }
        scale_all(request, &scales, BASIC_LENGTH);
        return;
    }
    for (size_t i = 0; i < count; i++, vector += stride) {
        gather(request, states[i], &scales, (int32_t *)vector);
    }
    scale_all(request, &scales, (size_t)request->shape.x);
}

static Point vector_shape(const Mode *mode, const void *state, uint8_t window) {
    (void)state;
    (void)window;
    return (Point){mode == &pong_ladder ? LADDER_LENGTH
                   : mode->has_teams    ? DOUBLES_LENGTH
                                        : BASIC_LENGTH,
                   0};
}

// ## Pixels
//
// Each box that the observer tells of is painted in one shade of grey.
enum { SHADE_OBSTACLE = 64, SHADE_OTHER_PADDLE = 128, SHADE_OWN_PADDLE = 192, SHADE_BALL = 255 };

typedef struct {
    Visitor visitor; // first, so that a pointer to it is one to the whole
    uint8_t *pixels;
    uint8_t seat;
    const char *list; // the name of the last one that was opened
    int32_t boxes;    // so far in that list
    int32_t box[4];   // x, y, width and height: a box's first members
    size_t members;
} Painter;

static void open_group(Visitor *visitor, const char *name, bool is_list) {
    Painter *painter = (Painter *)visitor;
    painter->members = 0;
    if (is_list) {
        painter->list = name;
        painter->boxes = 0;
    }
}

static void take_number(Visitor *visitor, const char *name, int32_t value) {
    (void)name;
    Painter *painter = (Painter *)visitor;
    if (painter->members < COUNT_OF(painter->box)) {
        painter->box[painter->members++] = value;
    }
}

static int32_t clip(int32_t place, int32_t size) {
    return place < 0 ? 0 : place > size ? size : place;
}

static void paint_box(Visitor *visitor, bool is_list) {
    Painter *painter = (Painter *)visitor;
    if (is_list) {
        return;
    }
    const int32_t *box = painter->box;
    bool is_own = painter->boxes++ == painter->seat;
    uint8_t shade = strcmp(painter->list, "balls") == 0     ? SHADE_BALL
                    : strcmp(painter->list, "paddles") != 0 ? SHADE_OBSTACLE
                    : is_own                                ? SHADE_OWN_PADDLE
                                                            : SHADE_OTHER_PADDLE;
    int32_t x = painter->seat % SIDE_COUNT == LEFT_SIDE ? box[0] : SCREEN_WIDTH - box[0] - box[2];
    int32_t left = clip(x, SCREEN_WIDTH);
    int32_t right = clip(x + box[2], SCREEN_WIDTH);
    for (int32_t y = clip(box[1], SCREEN_HEIGHT); y < clip(box[1] + box[3], SCREEN_HEIGHT); y++) {
        uint8_t *row = &painter->pixels[(ptrdiff_t)y * SCREEN_WIDTH];
        for (x = left; x < right; x++) {
            row[x] = row[x] > shade ? row[x] : shade;
        }
    }
}

static void observe_pixels(const ObservationRequest *request) {
    for (size_t i = 0; i < request->count; i++) {
        Painter painter = {{open_group, paint_box, take_number, NULL},
                           .pixels = &request->observations[i * request->stride],
                           .seat = request->seat};
        memset(painter.pixels, 0, (size_t)SCREEN_WIDTH * SCREEN_HEIGHT);
        pong_observer.describe(request->mode, request->states[i], &painter.visitor);
    }
}

static Point pixels_shape(const Mode *mode, const void *state, uint8_t window) {
    (void)mode;
    (void)state;
    (void)window;
    return (Point){SCREEN_WIDTH, SCREEN_HEIGHT};
}

static const Encoding encodings[] = {
    {"vector", .is_float = true, .low = -3, .high = 3, .shape = vector_shape, observe_vector},
    {"pixels", .high = SHADE_BALL, .shape = pixels_shape, observe_pixels},
};

// ## Episodes
static int32_t points_gained(const Standing *standing, const uint16_t *before, uint8_t side) {
    return (standing->score[side] - before[side] + CLASSIC_SCORES) % CLASSIC_SCORES;
}

static int32_t reward(const Mode *mode, const void *state, uint8_t seat,
                      const uint16_t *scores_before) {
    (void)mode;
    uint8_t side = seat % SIDE_COUNT;
    return points_gained(state, scores_before, side) -
           points_gained(state, scores_before, side ^ 1);
}

static void draw_angle(Pong *pong, Ball *ball) {
    Pong served = *pong;
    pong_prepare_serve(&served, ball->towards);
    ball->slope = served.ball.slope;
    pong->random = served.random;
}

// A serve is drawn when its countdown begins, and is hidden until that ends. So is the side that
// receives the first, except on the ladder.
static void reseed(const Mode *mode, void *state, uint32_t seed) {
    Pong *pong = state;
    if (mode == &pong_classic) {
        return;
    }
    random_seed(&pong->random, seed);
    if (pong->serve_steps == 0) {
        return;
    }
    const uint16_t *score = pong->standing.score;
    if (pong->ladder.level == 0 && score[LEFT_SIDE] + score[RIGHT_SIDE] == 0) {
        pong->ball.towards = (uint8_t)random_below(&pong->random, SIDE_COUNT);
    }
    draw_angle(pong, &pong->ball);
    if (pong->second_ball.speed != 0) {
        draw_angle(pong, &pong->second_ball);
    }
}

static const uint8_t actions[] = {0, PAD_UP, PAD_DOWN};

// ## Many steps of singles
//
// This calls the usual rules and player. The library compiles their files with this one, so they
// are inlined here. A processor can predict neither a learner's action nor which games wait for a
// serve, so games that are alike in both are stepped one after another.
enum { GROUPS = 2 * COUNT_OF(actions) };

__attribute__((flatten)) static void step_singles(const StepRequest *request) {
    const StepRequest all = *request; // a copy, which no write to a state can change

    // Each group is a linked list. A link is a game's index plus 1, or 0 at the end.
    uint32_t heads[GROUPS] = {0};
    uint32_t links[GAMES_A_SPAN];
    for (size_t i = 0; i < all.count; i++) {
        if (!all.has_ended[i]) {
            const Pong *pong = all.states[i];
            size_t group = 2 * (size_t)all.actions[i] + (pong->serve_steps > 0);
            __builtin_prefetch(all.rivals[i]);
            links[i] = heads[group];
            heads[group] = (uint32_t)i + 1;
        }
    }
    for (size_t group = 0; group < GROUPS; group++) {
        uint8_t pad = actions[group / 2];
        for (size_t i = heads[group]; i-- > 0; i = links[i]) {
            Pong *pong = all.states[i];
            const uint8_t pads[] = {pad, pong_policy(pong, all.rivals[i])};
            all.events[i] = pong_modern.step(pong, pads);
        }
    }
}

const Environment pong_environment = {
    .actions = actions,
    .action_count = COUNT_OF(actions),
    .encodings = encodings,
    .encoding_count = COUNT_OF(encodings),
    .reward = reward,
    .quick_mode = &pong_modern,
    .step_quickly = step_singles,
    .reseed = reseed,
    .transfer = pong_transfer,
};
