// The master of both games: what it may know, what it finds, and that its games go on and end. How
// often it wins is in tests/program/test_players.c, and in `make bench-master`.
#include "games/pong/modern.h"
#include "support/handles.h"
#include "unit/nibbles_game.h"

static Pong *const pong = (Pong *)&state;

static uint8_t pad_in(const GameState *position, uint8_t seat) {
    AiState ai = ais[seat];
    return setup.mode->policy(position, &ai);
}

static Events step_all(void) {
    uint8_t pads[MAX_SEATS] = {0};
    for (uint8_t seat = 0; seat < setup_seats(&setup); seat++) {
        pads[seat] = setup.mode->policy(&state, &ais[seat]);
    }
    return setup.mode->step(&state, pads);
}

static void start_pong(const char *words, uint32_t seed) {
    setup = setup_of(words, seed);
    game_start(&state, &setup);
    for (uint8_t seat = 0; seat < setup_seats(&setup); seat++) {
        ai_start(&ais[seat], &setup, seat);
    }
}

// ## What it may know
TEST(the_snake_cannot_see_the_random_generator) {
    start_level("nibbles duel p1=master p2=hard power-ups=on",
                "format = 2\nlength = 3\napples = 4\n"
                "start\n.........\n.1..Q....\n.\n.......Q\n.Q\n.....2\n.\nend\n",
                1);
    Events seen = 0;
    for (uint32_t move = 0; move < 120 && !IS_OVER; move++) {
        GameState other = state;
        random_seed(&((Nibbles *)&other)->random, move);
        assert_int_equal(pad_in(&other, 0), pad_in(&state, 0));
        seen |= step_all();
    }
    assert_true((seen & EVENT_EAT) && (seen & EVENT_POWER) && (seen & EVENT_WARP));
}

// Nor is a bot told the fractions of a ball's place, or which way a serve will go.
static void change_secrets(Pong *other, uint32_t seed) {
    random_seed(&other->random, seed);
    Ball *balls[] = {&other->ball, &other->second_ball};
    for (size_t i = 0; i < COUNT(balls); i++) {
        uint16_t bits = random_next(&other->random);
        balls[i]->y = FIXED(PIXELS(balls[i]->y)) | (bits & 0xFF);
        balls[i]->overdue = bits >> 8;
        if (other->serve_steps > 0) {
            balls[i]->slope = (int16_t)-balls[i]->slope;
            balls[i]->towards ^= bits & 1;
        }
    }
}

TEST(the_paddle_sees_only_what_a_bot_is_told) {
    const char *games[] = {"pong modern to=1 p1=master p2=hard",
                           "pong doubles to=1 p1=master p3=master",
                           "pong ladder level=7 p1=master"};
    for (size_t i = 0; i < COUNT(games); i++) {
        start_pong(games[i], 1);
        for (uint32_t steps = 0; steps < 1000 && !IS_OVER; steps++) {
            GameState other = state;
            change_secrets((Pong *)&other, steps);
            assert_int_equal(pad_in(&other, 0), pad_in(&state, 0));
            step_all();
        }
    }
}

// ## What it finds
//
// The seat of the level's first snake is a matter of chance.
static void start_puzzle(const char *rival, const char *level) {
    char words[64];
    snprintf(words, sizeof words, "nibbles duel p1=master p2=%s", rival);
    uint32_t seed = 0;
    do {
        start_level(words, level, seed++);
    } while (nibbles->first_start != 0);
}

// The rival is in a tunnel. A body across its mouth shuts it in, but there is no time to eat first.
TEST(the_snake_gives_up_an_apple_for_a_certain_win) {
    start_puzzle("master",
                 "format = 2\nlength = 4\napples = 0\nwalls = on\nheadings = right right\n"
                 "start\n...........\n.......*...\n......1....\n#######....\n...2.......\n"
                 "#######....\nend\n");
    Events events = 0;
    for (int move = 0; move < 6 && !(events & EVENT_POINT); move++) {
        events |= step_all();
    }
    assert_int_equal(events & EVENT_EAT, 0);
    assert_int_equal(nibbles->round, ROUND_P1);
}

TEST(the_snake_takes_a_warp_to_a_power_up) {
    start_puzzle("hard", "format = 2\nlength = 3\napples = 0\nwalls = on\nheadings = right right\n"
                         "start\n.....R#......\n..1...#......\n......#r..-..\n......#......\n"
                         "#############\n...2.........\n.............\nend\n");
    Events events = 0;
    for (int move = 0; move < 12; move++) {
        events |= step_all();
    }
    assert_int_equal(events & (EVENT_WARP | EVENT_POWER | EVENT_CRASH), EVENT_WARP | EVENT_POWER);
    assert_true(snake[1].length < 3);
}

// To stand guard over a thing must never seem better than to take it.
TEST(the_snake_fetches_a_key_and_each_power_up) {
    for (const char *item = "a+%"; *item != '\0'; item++) {
        char level[256];
        snprintf(level, sizeof level,
                 "format = 2\nlength = 3\napples = 0\nwalls = on\nheadings = right right\n"
                 "start\n..1.....#....\n.....%c..%c.*..\n........#....\n#############\n"
                 "..2\n.\nend\n",
                 *item, *item == 'a' ? 'A' : '.');
        start_puzzle("hard", level);
        Events events = 0;
        for (int move = 0; move < 16 && !ROUND_IS_OVER(nibbles); move++) {
            events |= step_all();
        }
        assert_int_equal(events & (EVENT_POWER | EVENT_EAT), EVENT_POWER | EVENT_EAT);
        assert_false(snake->has_crashed);
    }
}

TEST(the_paddle_does_not_tremble_while_the_ball_comes) {
    start_pong("pong modern p1=master p2=expert", 1);
    int8_t last_motion = 0;
    for (int steps = 0, turns = 0; steps < 1500; steps++) {
        turns = step_all() & EVENT_HIT ? 0 : turns;
        int8_t motion = pong->paddles[0].motion;
        turns += motion * last_motion < 0;
        last_motion = motion != 0 ? motion : last_motion;
        assert_in_range(turns, 0, 5);
    }
}

TEST(alone_it_plays_as_the_expert_does) {
    const char *games[] = {"nibbles endless size=8x8 p1=master", "nibbles daily p1=master",
                           "nibbles adventure level=6 p1=master", "nibbles campaign p1=master"};
    for (size_t i = 0; i < COUNT(games); i++) {
        start(games[i], 1);
        AiState expert = ais[0];
        expert.skill = PLAYER_EXPERT;
        for (int move = 0; move < 200 && !IS_OVER; move++) {
            uint8_t pad = nibbles_policy(&state, &ais[0]);
            assert_int_equal(pad, nibbles_policy(&state, &expert));
            step(pad, 0);
        }
    }
}

// ## Going on, and ending
TEST(a_saved_game_goes_on_as_it_would_have) {
    const struct {
        Choice choice;
        int steps;
    } games[] = {{{"nibbles", "mode=duel p1=hard p2=master p3=easy power-ups=on", WARP_LEVEL}, 60},
                 {{"pong", "mode=doubles p1=hard p2=master p3=master"}, 600}};
    static uint8_t bytes[65536];
    for (size_t i = 0; i < COUNT(games); i++) {
        Twobit *game = open_choice(games[i].choice, 3);
        Twobit *twin = open_choice(games[i].choice, 3);
        for (int steps = 0; steps < games[i].steps; steps++) {
            int32_t pads[TWOBIT_MAX_SEATS] = {0};
            int32_t count = twobit_save(twin, bytes, sizeof bytes);
            twobit_free(twin);
            assert_int_equal(twobit_load(&twin, bytes, count, NULL), TWOBIT_OK);
            assert_true(twobit_step_all(game, pads, twobit_seats(game)) >= 0);
            assert_true(twobit_step_all(twin, pads, twobit_seats(twin)) >= 0);
            assert_string_equal(json_of(twin), json_of(game));
        }
        twobit_free(game);
        twobit_free(twin);
    }
}

TEST(a_round_among_masters_ends_by_every_version_of_the_rules) {
    const char *games[] = {"rules=1 length=4 apples=3", "rules=2 length=6 speed=1 p3=master",
                           "length=3 p3=master p4=master power-ups=on"};
    for (size_t i = 0; i < COUNT(games); i++) {
        char words[128];
        snprintf(words, sizeof words, "nibbles duel size=6x6 p1=master p2=master %s", games[i]);
        start(words, 1);
        play_until(EVENT_POINT);
    }
}

// It takes some 70 hits to get to a speed at which a shot can be out of reach.
TEST(masters_of_pong_win_points_from_each_other_before_they_tire) {
    const char *games[] = {"pong modern to=1 p1=master p2=master",
                           "pong doubles to=1 p1=master p2=master p3=master p4=master"};
    for (size_t i = 0; i < COUNT(games); i++) {
        for (start_pong(games[i], 1); !IS_OVER; step_all()) {
            assert_true(pong->rally < 100);
        }
        assert_true(state.standing.record > 30);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_snake_cannot_see_the_random_generator),
        cmocka_unit_test(the_paddle_sees_only_what_a_bot_is_told),
        cmocka_unit_test(the_snake_gives_up_an_apple_for_a_certain_win),
        cmocka_unit_test(the_snake_takes_a_warp_to_a_power_up),
        cmocka_unit_test(the_snake_fetches_a_key_and_each_power_up),
        cmocka_unit_test(the_paddle_does_not_tremble_while_the_ball_comes),
        cmocka_unit_test(alone_it_plays_as_the_expert_does),
        cmocka_unit_test(a_saved_game_goes_on_as_it_would_have),
        cmocka_unit_test(a_round_among_masters_ends_by_every_version_of_the_rules),
        cmocka_unit_test(masters_of_pong_win_points_from_each_other_before_they_tire),
    };
    return cmocka_run_group_tests_name("master", tests, NULL, NULL);
}
