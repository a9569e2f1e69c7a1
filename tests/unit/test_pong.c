// Modern Pong's physics in singles, doubles and the ladder, its computer players, and its view.
#include "support/testing.h"

#include "games/pong/modern.h"
#include "support/setups.h"

enum { LONGEST_MATCH = 200000 };

static GameState state;
static Pong *const pong = (Pong *)&state;
static Setup setup;
static AiState ais[MAX_SEATS];
static uint8_t pads[MAX_SEATS];
static int steps;

// Every seat has a computer player, of this skill unless the mode chooses.
static void begin(const char *words, uint8_t skill, uint32_t seed) {
    setup = setup_of(words, seed);
    memset(setup.players, skill, setup.mode->min_seats);
    assert_null(setup_validate(&setup));
    game_start(&state, &setup);
    for (int seat = 0; seat < setup.mode->min_seats; seat++) {
        ai_start(&ais[seat], &setup, seat);
    }
    steps = 0;
}

static void begin_ladder(int level, uint8_t skill, uint32_t seed) {
    char words[32];
    snprintf(words, sizeof words, "pong ladder level=%d", level);
    begin(words, skill, seed);
}

// Singles, doubles, and each level of the ladder in turn.
static void begin_any(uint32_t match, uint8_t skill) {
    uint32_t court = match % (LADDER_LEVELS + 2);
    if (court < 2) {
        begin(court == 0 ? "pong modern to=5" : "pong doubles to=5", skill, match);
    } else {
        begin_ladder(court - 1, skill, match);
    }
}

// Gets the computers' pads for the next step, if there is one.
static bool think(void) {
    EXPECT(++steps < LONGEST_MATCH, "seed %u never ends", setup.seed);
    for (int seat = 0; seat < pong->seat_count; seat++) {
        pads[seat] = pong_policy(pong, &ais[seat]);
    }
    return state.standing.result == RESULT_UNFINISHED;
}

static Events step(void) {
    return setup.mode->step(pong, pads);
}

static void play_out(void) {
    while (think()) {
        step();
    }
}

// ## Physics
static bool overlaps(const Ball *ball, int x, int y, int width, int height) {
    return ball->x + BALL_SIZE > x && ball->x < x + width && PIXELS(ball->y) + BALL_SIZE > y &&
           PIXELS(ball->y) < y + height;
}

static void assert_ball_is_clear(const Ball *ball) {
    assert_in_range(PIXELS(ball->y), COURT_TOP, BALL_LOWEST);
    for (int seat = 0; seat < pong->seat_count; seat++) {
        const Paddle *paddle = &pong->paddles[seat];
        bool passes_partner = seat >= SIDE_COUNT && ball->towards != seat % SIDE_COUNT;
        assert_in_range(paddle->y, COURT_TOP, COURT_BOTTOM - paddle->height);
        assert_true(passes_partner ||
                    !overlaps(ball, paddle->x, paddle->y, PADDLE_WIDTH, paddle->height));
    }
    assert_false(pong->ladder.bumper_y != 0 &&
                 overlaps(ball, BUMPER_X, pong->ladder.bumper_y, BUMPER_WIDTH, BUMPER_HEIGHT));
    for (int row = 0; row < FIELD_ROWS; row++) {
        int x = SPRITE_LEFT + FIRST_BLOCK_COLUMN * CELL_PIXELS;
        for (int blocks = pong->ladder.blocks[row]; blocks != 0; blocks >>= 1, x += CELL_PIXELS) {
            assert_false((blocks & 1) &&
                         overlaps(ball, x, SPRITE_TOP + FIELD_TOP + row * CELL_PIXELS, 8, 8));
        }
    }
}

// Only a hit turns it round, and then it stays turned: it cannot rattle or stick.
static void assert_ball_went_on(const Ball *before, Events events) {
    const Ball *ball = &pong->ball;
    assert_int_equal(ball->towards != before->towards, (events & EVENT_HIT) != 0);
    assert_true((events & EVENT_HIT) ||
                (ball->towards == LEFT_SIDE ? ball->x < before->x : ball->x > before->x));
}

TEST(a_ball_never_leaves_passes_through_rattles_or_sticks) {
    unsigned seed = 1;
    int hits = 0;
    for (uint32_t match = 0; match < 150; match++) {
        begin_any(match, PLAYER_EXPERT);
        for (uint8_t held = 0; think();) {
            if (pong->serve_steps == 1) {
                pong->ball.speed += rand_r(&seed) % 2000;
            }
            held = rand_r(&seed) % 10 ? held : rand_r(&seed) % 64;
            pads[match / 10 % pong->seat_count] = held;
            Pong before = *pong;
            Events events = step();
            assert_ball_is_clear(&pong->ball);
            if (pong->second_ball.speed != 0) {
                assert_ball_is_clear(&pong->second_ball);
            }
            if (pong->ladder.level == 0 && before.serve_steps == 0 && !(events & EVENT_POINT)) {
                assert_ball_went_on(&before.ball, events);
            }
            hits += (events & EVENT_HIT) != 0;
        }
    }
    assert_true(hits > 500);
}

TEST(no_speed_carries_the_ball_through_a_paddle) {
    memset(pads, PAD_A, sizeof pads);
    for (uint16_t speed = 256; speed < 10 * 256; speed += 37) {
        for (int y = PADDLE_MIDDLE - BALL_SIZE; y <= PADDLE_MIDDLE + PADDLE_HEIGHT; y++) {
            begin(speed % 2 ? "pong modern" : "pong doubles", PLAYER_HUMAN, 1);
            pong->serve_steps = 0;
            pong->ball = (Ball){.x = 60, .y = FIXED(y), .speed = speed};
            Events events = 0;
            while (!(events & (EVENT_HIT | EVENT_POINT)) && steps++ < 100) {
                events = step();
            }
            bool touches = y + BALL_SIZE > PADDLE_MIDDLE && y < PADDLE_MIDDLE + PADDLE_HEIGHT;
            assert_int_equal(events & (EVENT_HIT | EVENT_POINT), touches ? EVENT_HIT : EVENT_POINT);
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

TEST(each_pad_moves_its_own_paddle_whatever_else_is_held) {
    begin("pong doubles", PLAYER_HUMAN, 1);
    memcpy(pads, (uint8_t[]){PAD_UP | PAD_A | PAD_LEFT, 0, PAD_DOWN, PAD_UP}, 4);
    step();
    const int moves[] = {-PADDLE_SPEED, 0, PADDLE_SPEED, -PADDLE_SPEED};
    for (int seat = 0; seat < 4; seat++) {
        assert_int_equal(pong->paddles[seat].y, PADDLE_MIDDLE + moves[seat]);
    }
}

// ## Computer players
TEST(in_doubles_all_four_hit_and_neither_side_is_favoured) {
    int hits[MAX_SEATS] = {0};
    int left_wins = 0;
    for (uint32_t match = 0; match < 400; match++) {
        for (begin("pong doubles to=1", PLAYER_NORMAL, match); think();) {
            if (step() & EVENT_HIT) {
                hits[pong->hit.seat]++;
            }
        }
        assert_in_range(state.standing.result, RESULT_P1, RESULT_P2);
        left_wins += state.standing.result == RESULT_P1;
    }
    assert_in_range(left_wins, 170, 230);
    assert_true(hits[0] > 200 && hits[1] > 200 && hits[2] > 200 && hits[3] > 200);
}

// Between two things that the ball does, a paddle turns round once at most.
TEST(computer_players_never_jitter) {
    for (int skill = PLAYER_EASY; skill <= PLAYER_EXPERT; skill++) {
        begin("pong modern", skill, skill);
        uint8_t last_move = 0;
        for (int turns = 0; think();) {
            turns += (pads[0] | last_move) == (PAD_UP | PAD_DOWN);
            last_move = pads[0] != 0 ? pads[0] : last_move;
            assert_true(turns <= 2);
            turns = step() ? 0 : turns;
        }
    }
}

// This seed leads to a rally that two resting paddles could keep up for ever.
TEST(computer_players_break_out_of_an_endless_rally) {
    begin("pong modern", PLAYER_NORMAL, 7310813);
    play_out();
    assert_true(state.standing.record >= 150);
}

// Like a beginner: follows the ball's height as it was a quarter of a second ago, with no
// foresight.
TEST(a_slow_follower_beats_easy_and_the_ladders_first_opponent) {
    int wins = 0;
    for (uint32_t match = 0; match < 50; match++) {
        uint8_t seen[15] = {0};
        for (begin(match % 2 ? "pong modern" : "pong ladder", PLAYER_EASY, match); think();
             step()) {
            int gap = seen[steps % COUNT(seen)] + 3 - pong->paddles[0].y - 12;
            seen[steps % COUNT(seen)] = PIXELS(pong->ball.y);
            pads[0] = gap < -4 ? PAD_UP : gap > 4 ? PAD_DOWN : 0;
        }
        wins += state.standing.result == RESULT_P1;
    }
    assert_in_range(wins, 30, 50);
}

// ## The ladder
TEST(each_level_can_be_won_with_three_stars_and_is_harder_than_the_last) {
    int last_lead = INT32_MAX;
    for (int level = 1; level <= LADDER_LEVELS; level++) {
        int lead = 0;
        int best_stars = 0;
        for (uint32_t match = 0; match < 160; match++) {
            begin_ladder(level, PLAYER_EASY + match % 4, match);
            play_out();
            const Standing *end = &state.standing;
            int lost = end->score[1];
            assert_int_equal(end->stars, lost == 5 ? 0 : lost == 4 ? 1 : lost >= 2 ? 2 : 3);
            assert_int_equal(end->record, 10 * end->score[0] + 20 * (5 - lost));
            lead += end->score[0] - lost;
            best_stars = end->stars > best_stars ? end->stars : best_stars;
        }
        assert_int_equal(best_stars, MAX_STARS);
        EXPECT(lead < last_lead, "level %d: a lead of %d after %d", level, lead, last_lead);
        last_lead = lead;
    }
}

// Replays of these modes exist, so their steps may never change. The pads owe nothing to a
// computer player, which may.
TEST(doubles_and_the_ladder_keep_their_steps) {
    uint32_t sum = 0;
    for (uint32_t match = 0; match < 30; match++) {
        for (begin_any(match, PLAYER_EASY); think(); step()) {
            for (int seat = 0; seat < pong->seat_count; seat++) {
                int gap = PIXELS(pong->ball.y) - pong->paddles[seat].y - 6;
                pads[seat] = steps % 2 ? 0 : gap < 0 ? PAD_UP : PAD_DOWN;
            }
        }
        sum = sum * 31 + setup.mode->checksum(pong);
    }
    assert_int_equal(sum, 0xE00FA498);
}

// ## The view
static View fresh_view(void) {
    View view = {0};
    setup.mode->show(pong, &view);
    return view;
}

TEST(what_is_drawn_has_the_size_that_collides) {
    const Shape *shapes = pong_modern_look.shapes;
    assert_true(shapes[SHAPE_BALL].width == BALL_SIZE && shapes[SHAPE_BALL].height == BALL_SIZE);
    assert_true(shapes[SHAPE_BUMPER].width == BUMPER_WIDTH);
    assert_true(shapes[SHAPE_BUMPER].height == BUMPER_HEIGHT);
    for (uint32_t match = 0; match < 10; match++) {
        begin_any(match, PLAYER_EASY);
        View view = fresh_view();
        for (int seat = 0; seat < pong->seat_count; seat++) {
            assert_int_equal(shapes[view.sprites[seat].shape].width, PADDLE_WIDTH);
            assert_int_equal(shapes[view.sprites[seat].shape].height, pong->paddles[seat].height);
        }
    }
}

TEST(the_changes_of_each_step_add_up_to_the_whole_picture) {
    int broken = 0;
    for (uint32_t match = 0; match < 10; match++) {
        begin_any(match, PLAYER_NORMAL);
        View view = fresh_view();
        uint8_t field[FIELD_ROWS][FIELD_COLUMNS];
        for (int y = 0; y < FIELD_ROWS; y++) {
            pong_show_row(pong, y, field[y]);
        }
        while (think()) {
            Events events = step();
            view.cell_count = view.effect_count = 0;
            setup.mode->show_step(pong, events, &view);
            setup.mode->show_effects(pong, events, &view);
            assert_int_equal(view.effect_count > 0, (events & ~EVENT_TICK) != 0);
            for (int i = 0; i < view.effect_count; i++) {
                assert_true(view.effects[i].x < SCREEN_WIDTH && view.effects[i].y < SCREEN_HEIGHT);
            }
            for (int i = 0; i < view.cell_count; i++, broken++) {
                field[view.cells[i].y][view.cells[i].x] = view.cells[i].kind;
            }
            View whole = fresh_view();
            assert_memory_equal(view.sprites, whole.sprites, sizeof view.sprites);
            assert_memory_equal(view.stats, whole.stats, sizeof view.stats);
            assert_int_equal(view.count, whole.count);
        }
        for (int y = 0; y < FIELD_ROWS; y++) {
            uint8_t row[FIELD_COLUMNS];
            pong_show_row(pong, y, row);
            assert_memory_equal(row, field[y], sizeof row);
        }
    }
    assert_true(broken > 10);
}

TEST(between_pixels_the_ball_moves_evenly) {
    begin("pong modern", PLAYER_EASY, 1);
    int last = -1;
    for (; think() && pong->rally == 0 && pong->ball.x > 30 && pong->ball.x < 140; step()) {
        Sprite ball = fresh_view().sprites[SPRITE_BALL];
        int x = ball.x * 256 + ball.fine_x;
        assert_true(last < 0 || abs(x - last) == pong->ball.speed);
        last = pong->serve_steps == 0 ? x : -1;
    }
    assert_true(steps > 130);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_never_leaves_passes_through_rattles_or_sticks),
        cmocka_unit_test(no_speed_carries_the_ball_through_a_paddle),
        cmocka_unit_test(the_place_of_the_hit_sets_the_angle_and_motion_adds_spin),
        cmocka_unit_test(each_pad_moves_its_own_paddle_whatever_else_is_held),
        cmocka_unit_test(in_doubles_all_four_hit_and_neither_side_is_favoured),
        cmocka_unit_test(computer_players_never_jitter),
        cmocka_unit_test(computer_players_break_out_of_an_endless_rally),
        cmocka_unit_test(a_slow_follower_beats_easy_and_the_ladders_first_opponent),
        cmocka_unit_test(each_level_can_be_won_with_three_stars_and_is_harder_than_the_last),
        cmocka_unit_test(doubles_and_the_ladder_keep_their_steps),
        cmocka_unit_test(what_is_drawn_has_the_size_that_collides),
        cmocka_unit_test(the_changes_of_each_step_add_up_to_the_whole_picture),
        cmocka_unit_test(between_pixels_the_ball_moves_evenly),
    };
    return cmocka_run_group_tests_name("modern Pong", tests, NULL, NULL);
}
