// # Pong as bytes
//
// The order here is a stored format. What the setup decides and what only the view reads are left
// out.
#include "base/codec.h"
#include "games/pong/classic.h"
#include "games/pong/modern.h"

enum { STEEPEST = 336, FASTEST = FIXED(10) };

// A ball that is not in play may be all zeros.
static void transfer_ball(Codec *codec, const Pong *pong, Ball *ball, bool is_used) {
    codec_u16(codec, &ball->speed, 0, is_used ? FASTEST : 0);
    bool flies = ball->speed != 0 && pong->standing.result == RESULT_UNFINISHED;
    codec_u8(codec, &ball->x, flies ? LEFT_GOAL + 1 : 0, flies ? RIGHT_GOAL - 1 : RIGHT_GOAL);
    codec_u16(codec, &ball->y, is_used ? FIXED(COURT_TOP) : 0, FIXED(BALL_LOWEST));
    codec_u8(codec, &ball->towards, LEFT_SIDE, RIGHT_SIDE);
    codec_i16(codec, &ball->slope, STEEPEST);
    codec_u16(codec, &ball->overdue, 0, FIXED(1) - 1);
}

static void transfer_ladder(Codec *codec, Ladder *ladder) {
    bool has_bumper = ladder->bumper_y != 0;
    codec_u8(codec, &ladder->bumper_y, has_bumper ? COURT_TOP : 0,
             has_bumper ? COURT_BOTTOM - BUMPER_HEIGHT : 0);
    codec_i8(codec, &ladder->bumper_motion, 1);
    codec_u8(codec, &ladder->deflections, 0, UINT8_MAX);
    codec_bytes(codec, ladder->blocks, sizeof ladder->blocks);
}

static void transfer_modern(Pong *pong, Codec *codec) {
    transfer_ball(codec, pong, &pong->ball, true);
    transfer_ball(codec, pong, &pong->second_ball, pong->second_ball.y != 0);
    for (uint8_t seat = 0; seat < pong->seat_count; seat++) {
        Paddle *paddle = &pong->paddles[seat];
        codec_u8(codec, &paddle->y, COURT_TOP, paddle->lowest);
        codec_require(codec, (paddle->y - COURT_TOP) % PADDLE_SPEED == 0);
        codec_i8(codec, &paddle->motion, 1);
    }
    codec_u8(codec, &pong->serve_steps, 0, 3 * STEPS_A_COUNT);
    codec_u8(codec, &pong->news, 0, UINT8_MAX);
    codec_u16(codec, &pong->rally, 0, UINT16_MAX);
    codec_random(codec, &pong->random);
    if (pong->ladder.level > 0) {
        transfer_ladder(codec, &pong->ladder);
    }
}

// Its positions are bytes that wrap, so any are safe.
static void transfer_classic(ClassicPong *pong, Codec *codec) {
    uint8_t *members[] = {&pong->left_y, &pong->right_y,   &pong->ball_x,
                          &pong->ball_y, &pong->direction, &pong->computer_wait};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        codec_bytes(codec, members[i], 1);
    }
}

void pong_transfer(const Mode *mode, void *state, Codec *codec) {
    if (mode == &pong_classic) {
        transfer_classic(state, codec);
    } else {
        transfer_modern(state, codec);
    }
}
