// The expert snake, alone: it fills open fields, quickly, and copes with states it did not lead to.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/memory.h"
#include "formats/level_text.h"
#include "games/nibbles/ai/search/filler.h"
#include "games/nibbles/nibbles.h"
#include "posix/simulate.h"

static Match match;
static AiState ai;
static Filler filler;
static Nibbles *const nibbles = (Nibbles *)&match.state;

static Setup field_of(uint16_t columns, uint16_t rows, bool is_walled, uint32_t seed) {
    Setup setup;
    setup_defaults(&setup, &nibbles_game, mode_in_first_version(&nibbles_endless));
    setup.values[OPTION_WIDTH] = columns;
    setup.values[OPTION_HEIGHT] = rows;
    setup.values[OPTION_WALLS] = is_walled;
    setup.players[0] = PLAYER_EXPERT;
    setup.seed = seed;
    return setup;
}

static uint32_t assert_fills(Setup setup, uint16_t length, uint16_t apples) {
    setup.values[OPTION_LENGTH] = length;
    setup.values[OPTION_APPLES] = apples;
    assert_null(setup_validate(&setup));
    uint32_t moves = simulate_match(&match, &setup, NULL);
    if (match.state.standing.result != RESULT_WON) {
        fail_msg("%ux%u, walls %u, length %u, apples %u, seed %u: not filled",
                 setup.values[OPTION_WIDTH], setup.values[OPTION_HEIGHT],
                 setup.values[OPTION_WALLS], length, apples, setup.seed);
    }
    assert_int_equal(nibbles->snakes[0].length, nibbles->field.columns * nibbles->field.rows);
    return moves;
}

static void start(Setup setup) {
    assert_null(setup_validate(&setup));
    game_start(&match.state, &setup);
    ai_start(&ai, &setup, 0);
}

static void play(uint32_t moves) {
    for (; moves > 0 && match.state.standing.result == RESULT_UNFINISHED; moves--) {
        nibbles_step_endless_v1(&match.state, &(uint8_t){nibbles_policy(&match.state, &ai)});
    }
}

// ## Whole games
static void fills_30x30_in_record_time(void **unused) {
    (void)unused;
    assert_in_range(assert_fills(field_of(30, 30, true, 1), 2, 1), 898, 41000);
}

static void fills_small_fields_of_every_shape(void **unused) {
    (void)unused;
    for (uint16_t columns = 6; columns <= 9; columns++) {
        for (uint16_t rows = 6; rows <= 9; rows++) {
            for (uint8_t walls = 0; walls < 2; walls++) {
                Setup setup = field_of(columns, rows, walls, columns * rows + walls);
                assert_fills(setup, 1, 1);
                assert_fills(setup, 5, 20);
                assert_fills(setup, 20, 2);
            }
        }
    }
}

static void fills_the_field_while_it_is_still_growing(void **unused) {
    (void)unused;
    for (uint8_t walls = 0; walls < 2; walls++) {
        assert_fills(field_of(6, 6, walls, 1), 35, 1);
        assert_fills(field_of(8, 7, walls, 1), 30, 26);
        assert_fills(field_of(7, 8, walls, 1), 55, 1);
    }
}

static void fills_the_widest_and_the_largest_field(void **unused) {
    (void)unused;
    assert_fills(field_of(FIELD_MAX_COLUMNS, 6, false, 1), 700, 3);
    assert_fills(field_of(FIELD_MAX_COLUMNS, FIELD_MAX_ROWS, false, 1),
                 FIELD_MAX_COLUMNS * FIELD_MAX_ROWS - 10, 1);
}

static void fills_a_level_that_is_only_a_border(void **unused) {
    (void)unused;
    for (uint32_t seed = 0; seed < 64; seed++) {
        int columns = 8 + seed % 4;
        int rows = 8 + seed / 4 % 4;
        bool has_sides = seed < 48; // without them, the field wraps one way
        char text[256] = "start\n";
        char *end = text + strlen(text);
        for (int y = 0; y < rows; y++) {
            for (int x = 0; x < columns; x++) {
                bool is_border = y % (rows - 1) == 0 || (has_sides && x % (columns - 1) == 0);
                *end++ = is_border ? '#' : x == 4 && y == 2 + (int)seed / 16 ? '@' : ' ';
            }
            *end++ = '\n';
        }
        memcpy(end, "end\n", sizeof "end\n");
        ParseError error;
        Level *level = level_read(slice_of(text), slice_of(""), NULL, &error);
        assert_non_null(level);
        Setup setup = field_of(6, 6, false, seed);
        setup.mode = seed % 3 == 0 ? &nibbles_endless : setup.mode;
        setup.level = level;
        assert_null(setup_validate(&setup));
        simulate_match(&match, &setup, NULL);
        assert_int_equal(match.state.standing.result, RESULT_WON);
        assert_int_equal(nibbles->snakes[0].length, (columns - 2 * has_sides) * (rows - 2));
        memory_free(level);
    }
}

// ## States that it did not lead to
static void carries_on_after_losing_its_memory(void **unused) {
    (void)unused;
    for (uint16_t rows = 8; rows <= 10; rows += 2) {
        Setup setup = field_of(8, rows, true, 1);
        start(setup);
        for (uint16_t i = 0; i < 200; i++) {
            play(17);
            ai_start(&ai, &setup, 0);
        }
        assert_int_equal(match.state.standing.result, RESULT_WON);
    }
}

static void takes_over_from_another_player(void **unused) {
    (void)unused;
    for (uint32_t seed = 0; seed < 10; seed++) {
        start(field_of(10, 10, seed % 2, seed));
        play(20);
        ai.skill = PLAYER_HARD;
        play(60);
        ai.skill = PLAYER_EXPERT;
        play(STALLED_STEPS);
        assert_int_equal(match.state.standing.result, RESULT_WON);
    }
}

// One memory meets unrelated games in turn. Any arrow that it gives must be a safe one.
static void never_follows_a_stale_route(void **unused) {
    (void)unused;
    Random random;
    random_seed(&random, 1);
    for (uint32_t seed = 0; seed < 200; seed++) {
        Setup setup = field_of(6 + seed / 8 % 3, 6 + seed / 24 % 3, seed / 4 % 2, seed);
        setup.players[0] = PLAYER_HARD;
        start(setup);
        play(random_below(&random, 150));
        for (uint8_t i = 0; i < 3; i++) {
            uint8_t arrow = filler_policy(&filler, nibbles, &random);
            if (arrow != 0 && match.state.standing.result == RESULT_UNFINISHED) {
                nibbles_step_endless_v1(&match.state, &arrow);
                assert_int_not_equal(match.state.standing.result, RESULT_LOST);
            }
        }
    }
}

static void leaves_walls_inside_to_the_flood_fill(void **unused) {
    (void)unused;
    start(field_of(10, 10, true, 1));
    CELL(&nibbles->field, INDEX_AT(2, 2)) = CELL_WALL;
    assert_int_equal(filler_policy(&filler, nibbles, &ai.random), 0);
    assert_int_not_equal(nibbles_policy(&match.state, &ai), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fills_30x30_in_record_time),
        cmocka_unit_test(fills_small_fields_of_every_shape),
        cmocka_unit_test(fills_the_field_while_it_is_still_growing),
        cmocka_unit_test(fills_the_widest_and_the_largest_field),
        cmocka_unit_test(fills_a_level_that_is_only_a_border),
        cmocka_unit_test(carries_on_after_losing_its_memory),
        cmocka_unit_test(takes_over_from_another_player),
        cmocka_unit_test(never_follows_a_stale_route),
        cmocka_unit_test(leaves_walls_inside_to_the_flood_fill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
