// Pong as an environment for bots.
#include "games/pong/agent/environment.h"

#include <string.h>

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

static void clear(const Mode *mode, void *state) {
    memset(state, 0, mode->state_size);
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

const Environment pong_environment = {
    .actions = actions,
    .action_count = COUNT_OF(actions),
    .encodings = pong_encodings,
    .encoding_count = COUNT_OF(pong_encodings),
    .reward = reward,
    .clear = clear,
    .reseed = reseed,
    .transfer = pong_transfer,
};
