// The rules of modern Nibbles.
#include "support/testing.h"

#include "games/nibbles/modern.h"
#include "games/nibbles/nibbles.h"
#include "support/setups.h"

static GameState state;
static Nibbles *const nibbles = (Nibbles *)&state;
static Field *const field = &((Nibbles *)&state)->field;
static Brain brains[SIDES];
static Setup setup;

static void start(const char *words, uint32_t seed) {
    setup = setup_of(words, seed);
    game_start(&state, &setup);
    brain_start(&brains[0], &setup, 0);
    brain_start(&brains[1], &setup, 1);
}

static uint8_t step(uint8_t pad1, uint8_t pad2) {
    return setup.mode->step(&state, pad1, pad2);
}

static uint8_t step_by_brains(void) {
    return step(nibbles_think(&state, &brains[0]),
                setup.mode->sides == SIDES ? nibbles_think(&state, &brains[1]) : 0);
}

static int cells_of(uint8_t kind) {
    int count = 0;
    for (int y = 0; y < field->rows; y++) {
        for (int x = 0; x < field->columns; x++) {
            uint8_t cell = field->cells[SPOT(x, y)];
            count += kind == CELL_SNAKE ? cell >= CELL_SNAKE : cell == kind;
        }
    }
    return count;
}

static void assert_field_adds_up(void) {
    int length = 0;
    for (int side = 0; side < nibbles->snake_count; side++) {
        const Snake *snake = &nibbles->snakes[side];
        Spot spot = snake->tail;
        for (int i = 1; i < snake->length; i++) {
            spot = field_neighbor(field, spot, field->cells[spot] & CELL_WAY_OUT);
        }
        assert_int_equal(spot, snake->head);
        length += snake->length;
    }
    assert_int_equal(cells_of(CELL_SNAKE), length);
    assert_int_equal(cells_of(CELL_FREE), field->free_cells);
    assert_int_equal(cells_of(CELL_APPLE), nibbles->apples);
    assert_int_equal(cells_of(CELL_BONUS), nibbles->bonus_moves > 0);
}

TEST(the_field_always_adds_up) {
    const char *games[] = {"nibbles endless p1=hard width=7 height=6 apples=3 length=20",
                           "nibbles endless p1=expert width=6 height=6 walls=on length=1",
                           "nibbles endless p1=normal field=5 apples=30",
                           "nibbles duel p1=hard p2=hard width=9 height=8 length=9",
                           "nibbles campaign p1=normal level=3"};
    int bonuses = 0;
    for (uint32_t seed = 0; seed < 20 * COUNT(games); seed++) {
        start(games[seed % COUNT(games)], seed);
        for (int move = 0; move < 600 && state.standing.result == RESULT_UNFINISHED; move++) {
            Snake before = nibbles->snakes[0];
            uint8_t events = step_by_brains();
            assert_field_adds_up();
            if (setup.mode == &nibbles_endless) {
                const Snake *snake = &nibbles->snakes[0];
                assert_int_equal(snake->length + snake->growth,
                                 before.length + before.growth + ((events & EVENT_EAT) != 0));
                bonuses += (events & EVENT_BONUS) != 0;
            }
        }
    }
    assert_true(bonuses > 20);
}

TEST(each_free_cell_is_as_likely_as_the_next) {
    static int counts[OUTSIDE];
    for (uint32_t seed = 0; seed < 31000; seed++) {
        start("nibbles endless width=6 height=6", seed);
        counts[nibbles->newest_apple]++;
    }
    double chi_square = 0;
    for (int i = 0; i < 36; i++) {
        Spot spot = SPOT(i % 6, i / 6);
        double expected = field->cells[spot] >= CELL_SNAKE ? 0 : 31000.0 / 32;
        assert_true(expected > 0 || counts[spot] == 0);
        chi_square +=
            expected > 0 ? (counts[spot] - expected) * (counts[spot] - expected) / expected : 0;
    }
    assert_true(chi_square < 61); // with 31 degrees of freedom, once in a thousand by chance
}

TEST(no_apple_falls_in_a_sealed_pocket) {
    static LevelFile file;
    Fault fault;
    const char *text = "start\n  #    ###\n @#    # #\n  #    ###\n  #\n  #\n  #\nend\n";
    assert_true(level_read(&file, slice_of(text), slice_of(""), &fault));
    for (int is_walled = 0; is_walled < 2; is_walled++) {
        setup = setup_of("nibbles endless length=1", 1);
        setup.level = &file.level;
        setup.values[OPTION_WALLS] = is_walled;
        setup.values[OPTION_APPLES] = is_walled ? 11 : 44;
        assert_null(setup_settle(&setup));
        game_start(&state, &setup);
        assert_int_equal(cells_of(CELL_FREE), 0);
        assert_int_equal(field->cells[SPOT(8, 1)], CELL_SEALED);
        assert_int_equal(field->cells[SPOT(4, 1)], is_walled ? CELL_SEALED : CELL_APPLE);
        setup.values[OPTION_APPLES]++;
        assert_non_null(setup_settle(&setup));
    }
}

static void clear_apples(void) {
    for (int spot = 0; spot < OUTSIDE; spot++) {
        if (field->cells[spot] == CELL_APPLE) {
            field_release(field, spot);
        }
    }
}

TEST(the_cell_that_the_tail_is_leaving_is_safe) {
    for (int length = 4; length <= 5; length++) {
        start(length == 4 ? "nibbles endless length=4" : "nibbles endless length=5", 1);
        clear_apples();
        step(PAD_DOWN, 0);
        step(PAD_LEFT, 0);
        step(PAD_UP, 0);
        assert_int_equal(state.standing.result, length == 4 ? RESULT_UNFINISHED : RESULT_LOST);
    }
}

TEST(the_edge_wraps_or_kills) {
    for (int is_walled = 0; is_walled < 2; is_walled++) {
        start(is_walled ? "nibbles endless walls=on" : "nibbles endless", 1);
        for (int move = 0; move < 20; move++) {
            assert_int_equal(state.standing.result, RESULT_UNFINISHED);
            step(PAD_LEFT, 0);
        }
        assert_int_equal(state.standing.result, is_walled ? RESULT_LOST : RESULT_UNFINISHED);
        assert_int_equal(SPOT_X(nibbles->snakes[0].head), is_walled ? 39 : 0);
    }
}

TEST(bonus_fruit_expires_and_never_keeps_the_field_from_filling) {
    start("nibbles endless p1=hard", 3);
    while (nibbles->bonus_moves == 0) {
        step_by_brains();
    }
    uint16_t score = state.standing.score[0];
    clear_apples();
    while (nibbles->bonus_moves > 0) {
        step(0, 0);
    }
    assert_int_equal(cells_of(CELL_BONUS), 0);
    assert_int_equal(state.standing.score[0], score);
    for (uint32_t seed = 0; seed < 50; seed++) {
        start("nibbles endless width=6 height=6 length=2 p1=expert walls=on", seed);
        while (state.standing.result == RESULT_UNFINISHED) {
            step_by_brains();
        }
        assert_int_equal(state.standing.result, RESULT_WON);
        assert_int_equal(nibbles->snakes[0].length, 36);
    }
}

TEST(each_level_of_the_campaign_can_be_completed) {
    start("nibbles campaign p1=expert", 1);
    int cleared = 0;
    for (int move = 0; move < 50000 && state.standing.result == RESULT_UNFINISHED; move++) {
        uint8_t frames = nibbles->frames_a_move;
        step_by_brains();
        cleared += nibbles->round == ROUND_CLEARED;
        assert_true(nibbles->frames_a_move <= frames);
    }
    assert_int_equal(cleared, NIBBLES_LEVELS - 1);
    assert_int_equal(state.standing.result, RESULT_WON);
}

TEST(the_campaign_ends_with_the_last_life) {
    start("nibbles campaign level=9", 1);
    int crashes = 0;
    for (int move = 0; state.standing.result == RESULT_UNFINISHED; move++) {
        crashes += (step((uint8_t[]){PAD_UP, PAD_LEFT, PAD_DOWN, PAD_RIGHT}[move % 4], 0) &
                    EVENT_POINT) != 0;
    }
    assert_int_equal(crashes, 3);
    assert_int_equal(state.standing.result, RESULT_LOST);
}

TEST(a_head_on_crash_draws_the_round_and_three_rounds_win) {
    const char *games[] = {"nibbles duel width=40", "nibbles duel width=41"};
    for (size_t i = 0; i < COUNT(games); i++) {
        start(games[i], 1);
        while (!(step(0, 0) & EVENT_POINT)) {
        }
        assert_int_equal(nibbles->round, ROUND_DRAWN);
    }
    start("nibbles duel walls=on", 1);
    while (state.standing.result == RESULT_UNFINISHED) {
        step(PAD_DOWN, PAD_UP);
    }
    assert_int_equal(state.standing.result, RESULT_P2);
    assert_true(state.standing.score[0] == 0 && state.standing.score[1] == 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_field_always_adds_up),
        cmocka_unit_test(each_free_cell_is_as_likely_as_the_next),
        cmocka_unit_test(no_apple_falls_in_a_sealed_pocket),
        cmocka_unit_test(the_cell_that_the_tail_is_leaving_is_safe),
        cmocka_unit_test(the_edge_wraps_or_kills),
        cmocka_unit_test(each_level_of_the_campaign_can_be_completed),
        cmocka_unit_test(the_campaign_ends_with_the_last_life),
        cmocka_unit_test(a_head_on_crash_draws_the_round_and_three_rounds_win),
        cmocka_unit_test(bonus_fruit_expires_and_never_keeps_the_field_from_filling),
    };
    return cmocka_run_group_tests_name("modern Nibbles", tests, NULL, NULL);
}
