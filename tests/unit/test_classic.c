// The classic rules against the recordings, and against the original's method on random games.
#include "support/testing.h"

#include "games/nibbles/classic.h"
#include "games/nibbles/nibbles.h"
#include "support/setups.h"

static GameState state;

static void follow(const char *path) {
    const Trace *trace = trace_from(path);
    game_start(&state, &trace->setup);
    for (uint32_t step = 0; step < trace->steps; step++) {
        trace->setup.mode->step(&state, &trace->pads[step]);
        assert_traced(trace, step, &state);
    }
}

TEST(every_recording_is_reproduced) {
    for_each_file(TRACES, follow);
}

// ## An age in every cell, as the original keeps it
enum { APPLE = -1, OLD = 1 << 20 };
static struct {
    int ages[40][60];
    int x, y, dx, dy, length;
    uint32_t random;
} model;

static int draw(int bound) {
    model.random = model.random * 1103515245 + 12345;
    return (int)(model.random >> 16 & 0x7FFF) % bound;
}

static void place_apple(void) {
    int y = draw(40);
    model.ages[y][draw(60)] = APPLE;
}

static void start_model(const Setup *setup) {
    for (int i = 0; i < 2400; i++) {
        model.ages[i / 60][i % 60] = OLD;
    }
    model.x = 30;
    model.y = 20;
    model.dx = 1;
    model.dy = 0;
    model.length = setup->values[0];
    model.random = setup->seed;
    for (int i = 0; i < setup->values[1]; i++) {
        place_apple();
    }
}

static bool tick_model(uint8_t pad) {
    for (int i = 0; i < 2400; i++) {
        int *age = &model.ages[i / 60][i % 60];
        *age += *age >= 0 && *age <= model.length;
    }
    if (pad != 0) {
        model.dx = (pad == PAD_RIGHT) - (pad == PAD_LEFT);
        model.dy = (pad == PAD_DOWN) - (pad == PAD_UP);
    }
    model.x = (model.x + model.dx + 60) % 60;
    model.y = (model.y + model.dy + 40) % 40;
    int *head = &model.ages[model.y][model.x];
    if (*head == APPLE) {
        place_apple();
        model.length++;
    } else if (*head < model.length) {
        return false;
    }
    *head = 0;
    return true;
}

static void assert_same_picture(void) {
    for (int y = 0; y < 40; y++) {
        uint8_t kinds[60];
        nibbles_classic.show_row(&state, y, kinds);
        for (int x = 0; x < 60; x++) {
            int age = model.ages[y][x];
            int kind = age < 0 ? KIND_FRUIT : age < model.length ? KIND_BLOCK : KIND_EMPTY;
            EXPECT(kinds[x] == kind, "cell %d,%d differs", x, y);
        }
    }
}

TEST(random_games_give_the_pictures_of_the_original_method) {
    unsigned seed = 1;
    int ticks = 0;
    for (uint32_t game = 0; game < 300; game++) {
        Setup setup = setup_of("nibbles classic", game * 2654435761U);
        setup.values[0] = 1 + rand_r(&seed) % (game % 2 ? 4 : 60);
        setup.values[1] = 1 + rand_r(&seed) % (game % 3 ? 2399 : 30);
        game_start(&state, &setup);
        start_model(&setup);
        for (int tick = 0; tick < 200 && state.standing.result == RESULT_UNFINISHED; tick++) {
            uint8_t pad = rand_r(&seed) % 4 == 0 ? 1 << rand_r(&seed) % 4 : 0;
            nibbles_classic.step(&state, &pad);
            assert_int_equal(state.standing.result == RESULT_UNFINISHED, tick_model(pad));
            assert_int_equal(state.standing.score[0], model.length);
            assert_same_picture();
            ticks++;
        }
    }
    assert_true(ticks > 5000);
}

TEST(the_game_ends_at_the_greatest_length) {
    Setup setup = setup_of("nibbles classic length=2399 apples=2399", 1);
    game_start(&state, &setup);
    for (int tick = 1; state.standing.result == RESULT_UNFINISHED; tick++) {
        nibbles_classic.step(&state, &(uint8_t){tick % 60 == 0 ? PAD_DOWN : PAD_RIGHT});
    }
    assert_int_equal(state.standing.result, RESULT_WON);
    assert_int_equal(state.standing.score[0], CLASSIC_LONGEST);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_recording_is_reproduced),
        cmocka_unit_test(random_games_give_the_pictures_of_the_original_method),
        cmocka_unit_test(the_game_ends_at_the_greatest_length),
    };
    return cmocka_run_group_tests_name("classic rules", tests, NULL, NULL);
}
