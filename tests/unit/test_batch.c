// A batch, against games that are stepped one by one. tests/python checks what its observations
// hold, against the JSON.
#include "support/handles.h"

enum { GAMES = 131 }; // more than a span

typedef struct {
    TwobitBatch *batch;
    TwobitShape shape;
    int64_t actions[GAMES * TWOBIT_MAX_SEATS];
    float rewards[GAMES * TWOBIT_MAX_SEATS];
    uint8_t terminated[GAMES], truncated[GAMES];
    uint8_t *observations; // of its exact size, for ASan to guard
} Learner;

static Learner begin(Choice choice, int32_t count, const char *options) {
    Learner learner = {0};
    Twobit *model = open_choice(choice, 100);
    TwobitMessage message;
    EXPECT(twobit_batch_new(&learner.batch, model, count, options, &message) == TWOBIT_OK, "%s",
           message.text);
    twobit_free(model);
    twobit_batch_shape(learner.batch, &learner.shape);
    learner.observations = malloc((size_t)count * learner.shape.agents * learner.shape.bytes);
    return learner;
}

static int32_t step(Learner *learner) {
    return twobit_batch_step(learner->batch, learner->actions, learner->observations,
                             learner->rewards, learner->terminated, learner->truncated);
}

static void end(Learner *learner) {
    twobit_batch_free(learner->batch);
    free(learner->observations);
}

// The twin is made anew for each episode, so a restart that leaves something behind shows. It is
// recorded, so its steps take the match loop, and the batch's fast path is held to that.
static void follow_last_game(Choice choice, int32_t count, int steps, uint32_t *noise) {
    Learner learner = begin(choice, count, "restart=never");
    const TwobitShape *shape = &learner.shape;
    int32_t last = count - 1;
    Twobit *twin = open_choice(choice, 100 + last);
    twobit_record(twin);
    for (int i = 0; i < steps; i++) {
        int32_t pads[TWOBIT_MAX_SEATS] = {0};
        for (int32_t agent = 0; agent < count * shape->agents; agent++) {
            learner.actions[agent] = roll(noise, shape->actions);
            pads[shape->seats[agent % shape->agents]] = shape->pads[learner.actions[agent]];
        }
        assert_in_range(step(&learner), 0, count);
        int32_t events = twobit_step_all(twin, pads, twobit_seats(twin));
        assert_int_equal(learner.terminated[last], (events & TWOBIT_EVENT_OVER) != 0);
        if (learner.terminated[last] || i == steps - 1) {
            assert_string_equal(json_of(twobit_batch_game(learner.batch, last)), json_of(twin));
            uint32_t seeds[GAMES] = {0};
            seeds[last] = i;
            twobit_batch_reset(learner.batch, seeds, learner.terminated, learner.observations);
            twobit_free(twin);
            twin = open_choice(choice, i);
            twobit_record(twin);
        }
    }
    twobit_free(twin);
    end(&learner);
}

TEST(each_game_plays_as_it_would_alone) {
    uint32_t noise = 1;
    for (size_t i = 0; i < COUNT(every_mode); i++) {
        follow_last_game(every_mode[i], 2, 1200, &noise);
        follow_last_game(every_mode[i], GAMES, 3, &noise);
    }
}

// Pong's own loop takes the games out of their order. A batch that records takes the match loop.
TEST(every_game_of_a_batch_of_singles_plays_as_in_the_match_loop) {
    const char *options[] = {"restart=same limit=400", "restart=next limit=400", "restart=never"};
    const Choice choice = {"pong", "to=2 p2=normal"};
    uint32_t noise = 1;
    for (size_t i = 0; i < COUNT(options); i++) {
        Learner quick = begin(choice, GAMES, options[i]);
        Learner plain = begin(choice, GAMES, options[i]);
        Twobit *model = open_choice(choice, 100);
        twobit_record(model);
        twobit_batch_free(plain.batch);
        twobit_batch_new(&plain.batch, model, GAMES, options[i], NULL);
        twobit_free(model);
        int32_t ends = 0;
        for (int calls = 0; calls < 600; calls++) {
            for (int32_t game = 0; game < GAMES; game++) {
                quick.actions[game] = plain.actions[game] = roll(&noise, 3);
            }
            ends += step(&quick);
            step(&plain);
            assert_memory_equal(quick.observations, plain.observations, GAMES * quick.shape.bytes);
            assert_memory_equal(quick.rewards, plain.rewards, sizeof quick.rewards);
            assert_memory_equal(quick.terminated, plain.terminated, GAMES);
            assert_memory_equal(quick.truncated, plain.truncated, GAMES);
        }
        assert_true(ends >= GAMES);
        end(&quick);
        end(&plain);
    }
}

// The quick window reads past its edges, which must stay inside the state.
TEST(windows_stay_in_bounds_at_every_edge_of_the_largest_fields) {
    const char *fields[] = {"size=128x96", "size=128x11", "size=11x11", "size=6x6"};
    for (size_t i = 0; i < COUNT(fields); i++) {
        Learner learner = begin((Choice){"nibbles", fields[i]}, 1, "");
        for (int move = 0; move < 2 * 128 * 96; move++) {
            learner.actions[0] = move % 2 == 0 || move % 97 == 0 ? 1 : 3;
            step(&learner);
            assert_int_equal(learner.observations[60], 6);
        }
        end(&learner);
    }
}

// A snake that goes up from the middle of 6 rows crashes in its fourth move.
static void assert_ends(const char *options, const char *expected) {
    Learner learner = begin((Choice){"nibbles", "size=6x6 walls=on length=1"}, 1, options);
    char ends[16] = "";
    for (size_t i = 0; i < strlen(expected); i++) {
        int32_t ended = step(&learner);
        ends[i] = ".XTB"[learner.terminated[0] + 2 * learner.truncated[0]];
        assert_int_equal(ended, ends[i] != '.');
    }
    assert_string_equal(ends, expected);
    end(&learner);
}

TEST(games_end_and_restart_as_the_options_say) {
    assert_ends("", "...X...X.");
    assert_ends("restart=next", "...X....X");
    assert_ends("restart=never", "...XXX");
    assert_ends("limit=3", "..T..T");
    assert_ends("limit=4 restart=next", "...B....B");
    assert_ends("frameskip=3", ".X.X");
    assert_ends("frameskip=3 limit=2", ".B.B");
}

TEST(rewards_add_up_to_the_score) {
    const Choice choices[] = {{"pong", "to=3 p1=easy"}, {"nibbles", "size=8x8 apples=20"}};
    uint32_t noise = 1;
    for (size_t i = 0; i < 2 * COUNT(choices); i++) {
        Learner learner =
            begin(choices[i / 2], 1, i % 2 ? "restart=next frameskip=7" : "restart=next");
        float total = 0;
        for (int calls = 0; calls < 9000 && !learner.terminated[0]; calls++) {
            learner.actions[0] = roll(&noise, learner.shape.actions);
            step(&learner);
            total += learner.rewards[0];
        }
        const Twobit *game = twobit_batch_game(learner.batch, 0);
        assert_true(learner.terminated[0]);
        assert_int_equal((int)total, i < 2 ? twobit_score(game, 1) - twobit_score(game, 0)
                                           : twobit_score(game, 0) - 1);
        end(&learner);
    }
}

TEST(a_bad_action_changes_nothing) {
    Learner learner = begin(every_mode[0], 9, "");
    const int64_t bad[] = {-1, 3, INT64_MIN, INT64_MAX, INT64_C(1) << 32};
    for (size_t i = 0; i < COUNT(bad); i++) {
        learner.actions[8] = bad[i];
        assert_int_equal(step(&learner), TWOBIT_ERROR_ARGUMENT);
    }
    EXPECT_TEXT(json_of(twobit_batch_game(learner.batch, 0)), "\"step\":0,");
    Twobit *other = open_choice(every_mode[5], 0);
    assert_int_equal(twobit_batch_set(learner.batch, 0, other), TWOBIT_ERROR_MODE);
    assert_int_equal(twobit_batch_set(learner.batch, 9, other), TWOBIT_ERROR_ARGUMENT);
    assert_null(twobit_batch_game(learner.batch, -1));
    twobit_free(other);
    end(&learner);
}

TEST(bad_options_are_named) {
    const char *cases[][3] = {
        {"", "observation=window", "observation must be vector or pixels, not \"window\""},
        {"", "window=5", "observation=vector has no option \"window\""},
        {"", "skip=4", "a batch has no option \"skip\""},
        {"", "limit=-1", "limit must be a number from 0 to 40000000, not \"-1\""},
        {"p1=easy p2=easy", "", "every seat has a built-in player, so none is left for an agent"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        Twobit *model = open_choice((Choice){"pong", cases[i][0]}, 0);
        TwobitBatch *batch = NULL;
        TwobitMessage message;
        assert_true(twobit_batch_new(&batch, model, 1, cases[i][1], &message) < 0);
        assert_string_equal(message.text, cases[i][2]);
        assert_null(batch);
        twobit_free(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_game_plays_as_it_would_alone),
        cmocka_unit_test(every_game_of_a_batch_of_singles_plays_as_in_the_match_loop),
        cmocka_unit_test(windows_stay_in_bounds_at_every_edge_of_the_largest_fields),
        cmocka_unit_test(games_end_and_restart_as_the_options_say),
        cmocka_unit_test(rewards_add_up_to_the_score),
        cmocka_unit_test(a_bad_action_changes_nothing),
        cmocka_unit_test(bad_options_are_named),
    };
    return cmocka_run_group_tests_name("batches", tests, NULL, NULL);
}
