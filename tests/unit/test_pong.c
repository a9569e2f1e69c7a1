// Modern Pong's physics, and its computer players.
#include "support/testing.h"

#include "games/pong/modern.h"
#include "games/pong/pong.h"
#include "support/setups.h"

static GameState state;
static Pong *const pong = (Pong *)&state;
static Brain brains[SIDES];

static bool overlaps(int side) {
    int x = side == 0 ? LEFT_PADDLE_X : RIGHT_PADDLE_X;
    int y = pong->paddles[side].y;
    return pong->ball.x + BALL_SIZE > x && pong->ball.x < x + PADDLE_WIDTH &&
           PIXELS(pong->ball.y) + BALL_SIZE > y && PIXELS(pong->ball.y) < y + PADDLE_HEIGHT;
}

TEST(what_is_drawn_has_the_size_that_collides) {
    const Shape *shapes = pong_modern_look.shapes;
    assert_true(shapes[SPRITE_BALL].width == BALL_SIZE && shapes[SPRITE_BALL].height == BALL_SIZE);
    for (int side = 0; side < SIDES; side++) {
        assert_true(shapes[side].width == PADDLE_WIDTH && shapes[side].height == PADDLE_HEIGHT);
    }
}

static void assert_step_is_sound(const Pong *before, uint8_t events) {
    const Ball *ball = &pong->ball;
    assert_in_range(PIXELS(ball->y), COURT_TOP, BALL_LOWEST);
    for (int side = 0; side < SIDES; side++) {
        assert_in_range(pong->paddles[side].y, COURT_TOP, PADDLE_LOWEST);
        assert_false(overlaps(side));
    }
    if (before->serve_steps > 0 || (events & EVENT_POINT)) {
        return;
    }
    assert_int_equal(ball->towards != before->ball.towards, (events & EVENT_HIT) != 0);
    if (events & EVENT_HIT) {
        // Only the face of the paddle that it was flying to turns it round: it cannot rattle.
        assert_true(ball->towards == 1 ? before->ball.x >= LEFT_PADDLE_X + PADDLE_WIDTH
                                       : before->ball.x + BALL_SIZE <= RIGHT_PADDLE_X);
    } else {
        assert_true(ball->towards == 0 ? ball->x < before->ball.x : ball->x > before->ball.x);
    }
}

TEST(the_ball_never_leaves_passes_through_rattles_or_sticks) {
    unsigned seed = 1;
    int hits = 0;
    for (uint32_t match = 0; match < 200; match++) {
        Setup setup = setup_of("pong modern p1=expert p2=expert to=5", match);
        game_start(&state, &setup);
        uint8_t pads[SIDES] = {0};
        brain_start(&brains[0], &setup, 0);
        while (state.standing.result == RESULT_UNFINISHED) {
            if (pong->serve_steps == 1) {
                pong->ball.speed += rand_r(&seed) % 2000;
            }
            pads[0] = match % 2 ? pong_think(pong, brains) : rand_r(&seed) % 64;
            pads[1] = rand_r(&seed) % 10 ? pads[1] : rand_r(&seed) % 64;
            Pong before = *pong;
            uint8_t events = pong_modern.step(pong, pads[0], pads[1]);
            assert_step_is_sound(&before, events);
            hits += (events & EVENT_HIT) != 0;
        }
    }
    assert_true(hits > 300);
}

TEST(no_speed_carries_the_ball_through_a_paddle) {
    Setup setup = setup_of("pong modern", 1);
    for (uint16_t speed = 256; speed < 10 * 256; speed += 37) {
        for (int y = PADDLE_MIDDLE - BALL_SIZE; y <= PADDLE_MIDDLE + PADDLE_HEIGHT; y++) {
            game_start(&state, &setup);
            pong->serve_steps = 0;
            pong->ball = (Ball){.x = 60, .y = FIXED(y), .speed = speed};
            uint8_t events = 0;
            while (!(events & (EVENT_HIT | EVENT_POINT))) {
                events = pong_modern.step(pong, PAD_A, 0);
            }
            bool touches = y + BALL_SIZE > PADDLE_MIDDLE && y < PADDLE_MIDDLE + PADDLE_HEIGHT;
            assert_int_equal((events & EVENT_HIT) != 0, touches);
            assert_true(!touches || pong->ball.speed > speed || speed >= 9 * 256);
        }
    }
}

TEST(the_place_of_the_hit_sets_the_angle_and_motion_adds_spin) {
    int angles = 1;
    for (int offset = -13; offset <= 14; offset++) {
        assert_true(pong_return_slope(offset, 0) >= pong_return_slope(offset - 1, 0));
        angles += pong_return_slope(offset, 0) != pong_return_slope(offset - 1, 0);
        assert_true(pong_return_slope(offset, 1) > pong_return_slope(offset, 0));
        assert_true(pong_return_slope(offset, -1) < pong_return_slope(offset, 0));
    }
    assert_int_equal(angles, 10);
}

TEST(other_buttons_do_not_freeze_the_paddle) {
    Setup setup = setup_of("pong modern", 1);
    game_start(&state, &setup);
    pong_modern.step(pong, PAD_UP | PAD_A | PAD_LEFT, 0);
    assert_int_equal(pong->paddles[0].y, PADDLE_MIDDLE - PADDLE_SPEED);
}

// Between two things that the ball does, a paddle turns round once at most.
TEST(computer_players_never_jitter) {
    for (int skill = PLAYER_EASY; skill <= PLAYER_EXPERT; skill++) {
        Setup setup = setup_of("pong modern", skill);
        setup.players[0] = setup.players[1] = skill;
        game_start(&state, &setup);
        brain_start(&brains[0], &setup, 0);
        brain_start(&brains[1], &setup, 1);
        uint8_t last_move = 0;
        for (int turns = 0; state.standing.result == RESULT_UNFINISHED;) {
            uint8_t pad = pong_think(pong, &brains[0]);
            turns += (pad | last_move) == (PAD_UP | PAD_DOWN);
            last_move = pad != 0 ? pad : last_move;
            assert_true(turns <= 2);
            turns = pong_modern.step(pong, pad, pong_think(pong, &brains[1])) ? 0 : turns;
        }
    }
}

// This seed once led to a rally that two resting paddles kept up for ever.
TEST(computer_players_break_out_of_an_endless_rally) {
    Setup setup = setup_of("pong modern p1=normal p2=normal", 7310813);
    game_start(&state, &setup);
    brain_start(&brains[0], &setup, 0);
    brain_start(&brains[1], &setup, 1);
    for (int step = 0; step < 100000 && state.standing.result == RESULT_UNFINISHED; step++) {
        pong_modern.step(pong, pong_think(pong, &brains[0]), pong_think(pong, &brains[1]));
    }
    assert_int_not_equal(state.standing.result, RESULT_UNFINISHED);
}

// Like a beginner: follows the ball's height as it was a quarter of a second ago, with no
// foresight.
TEST(a_slow_follower_beats_easy) {
    int wins = 0;
    for (uint32_t match = 0; match < 50; match++) {
        Setup setup = setup_of("pong modern p2=easy", match);
        uint8_t seen[15] = {0};
        game_start(&state, &setup);
        brain_start(&brains[1], &setup, 1);
        for (size_t step = 0; state.standing.result == RESULT_UNFINISHED; step++) {
            int gap = seen[step % COUNT(seen)] + 3 - pong->paddles[0].y - 12;
            seen[step % COUNT(seen)] = PIXELS(pong->ball.y);
            pong_modern.step(pong,
                             gap < -4  ? PAD_UP
                             : gap > 4 ? PAD_DOWN
                                       : 0,
                             pong_think(pong, &brains[1]));
        }
        wins += state.standing.result == RESULT_P1;
    }
    assert_in_range(wins, 30, 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_drawn_has_the_size_that_collides),
        cmocka_unit_test(the_ball_never_leaves_passes_through_rattles_or_sticks),
        cmocka_unit_test(no_speed_carries_the_ball_through_a_paddle),
        cmocka_unit_test(the_place_of_the_hit_sets_the_angle_and_motion_adds_spin),
        cmocka_unit_test(other_buttons_do_not_freeze_the_paddle),
        cmocka_unit_test(computer_players_never_jitter),
        cmocka_unit_test(computer_players_break_out_of_an_endless_rally),
        cmocka_unit_test(a_slow_follower_beats_easy),
    };
    return cmocka_run_group_tests_name("modern Pong", tests, NULL, NULL);
}
