// What version 2 of Nibbles adds for one snake: pace, safe apples, warps, keys and power-ups.
#include "unit/nibbles_game.h"

// A level whose third row is given. The apples in the corner keep the game from being won.
static void start_row(const char *keys, const char *row) {
    char text[512];
    snprintf(text, sizeof text, "format = 2\napples = 0\nsize = 24x6\n%s\nstart\n*\n*\n%s\nend\n",
             keys, row);
    start_level("nibbles adventure", text, 1);
}

// ## Pace
TEST(holding_a_hurries_a_lone_snake_in_version_2_only) {
    const char *games[] = {"nibbles endless rules=2 speed=4", "nibbles endless rules=1 speed=4",
                           "nibbles duel rules=2 speed=4"};
    for (size_t i = 0; i < COUNT(games); i++) {
        start(games[i], 1);
        step(PAD_A, PAD_A);
        assert_int_equal(state.standing.frames, i == 0 ? 4 : 8);
        step(0, 0);
        assert_int_equal(state.standing.frames, 8);
    }
    start("nibbles endless rules=2 speed=9", 1);
    step(PAD_A, 0);
    assert_int_equal(state.standing.frames, 2);
}

TEST(a_rising_speed_takes_a_frame_off_every_four_apples) {
    start("nibbles endless p1=expert speed=rising", 1);
    for (int apples = 0; apples < 40; apples++) {
        assert_int_equal(state.standing.frames, apples < 24 ? 10 - apples / 4 : 4);
        play_until(EVENT_EAT);
    }
}

// ## Where apples fall
TEST(no_apple_falls_in_a_dead_end_in_version_2) {
    const char *text =
        "start\n########\n#  @   #\n#      #\n#      #\n### ####\n### ####\n########\nend\n";
    for (int version = 1; version <= 2; version++) {
        int in_dead_end = 0;
        for (uint32_t seed = 0; seed < 50; seed++) {
            start_level(version == 1 ? "nibbles endless rules=1 apples=8"
                                     : "nibbles endless rules=2 apples=8",
                        text, seed);
            in_dead_end +=
                IS_APPLE(CELL(field, INDEX_AT(3, 4))) + IS_APPLE(CELL(field, INDEX_AT(3, 5)));
        }
        assert_int_equal(in_dead_end > 0, version == 1);
    }
    start_level("nibbles endless rules=2 p1=expert", text, 1);
    play_until(EVENT_OVER);
    assert_true(snake->length > 12);
}

TEST(a_level_that_is_all_dead_ends_still_has_an_apple) {
    start_level("nibbles endless rules=2 length=1",
                "start\n######\n#@   #\n#### #\n#    #\n######\n######\nend\n", 1);
    assert_int_equal(cells_of(CELL_APPLE), 1);
}

TEST(no_spawn_ground_stays_so_under_a_snake) {
    start_row("length = 3", "..@,,,,");
    int no_spawn = cells_of(CELL_NO_SPAWN);
    steer("--------");
    assert_int_equal(cells_of(CELL_NO_SPAWN), no_spawn);
    assert_int_equal(CELL(field, INDEX_AT(4, 2)), CELL_NO_SPAWN);
}

// ## Warps
TEST(a_body_follows_its_head_through_warps) {
    const char *rows[] = {"..@R....r", "..@R...R", "..@RR.RR"};
    for (size_t i = 0; i < COUNT(rows); i++) {
        start_row("length = 3", rows[i]);
        assert_true(steer("-") & EVENT_WARP);
        assert_int_equal(snake->head, INDEX_AT(8, 2));
        assert_int_equal(snake->tail, INDEX_AT(1, 2));
        assert_false(steer("--") & EVENT_WARP);
        assert_int_equal(snake->tail, INDEX_AT(8, 2));
        assert_int_equal(snake->jump_count, 0);
        assert_true(IS_WARP(CELL(field, INDEX_AT(3, 2))));
    }
}

TEST(a_random_warp_leads_to_clear_places) {
    int places[OUTSIDE] = {0};
    start_row("length = 3", "..@Q..######");
    for (setup.seed = 0; setup.seed < 100; setup.seed++) {
        start_setup();
        assert_int_equal(steer("-"), EVENT_WARP);
        assert_true(++places[snake->head] < 8);
        assert_false(steer("---") & EVENT_CRASH);
    }
}

// ## Keys
TEST(a_key_opens_its_own_doors_and_they_stay_open) {
    start_row("length = 2", ".@a.AB..b");
    assert_int_equal(steer("-"), EVENT_POWER);
    assert_false(steer("--") & EVENT_CRASH);
    assert_true(steer("-") & EVENT_CRASH);
    assert_true(steer("-") & EVENT_READY);
    assert_false(steer("---") & (EVENT_CRASH | EVENT_POWER));
}

// ## Power-ups
TEST(shrinking_takes_eight_cells_or_half) {
    for (int length = 6; length <= 18; length += 12) {
        start_row(length == 6 ? "length = 6" : "length = 18", ".................@-");
        steer("----------");
        assert_int_equal(snake->length, length == 6 ? 3 : 10);
    }
}

TEST(slowness_wears_off) {
    start_row("speed = 4", "....@~");
    for (int move = 0; move < 60; move++) {
        steer("-");
        assert_int_equal(state.standing.frames, move < 48 ? 13 : 8);
    }
}

TEST(a_ghost_passes_through_walls_its_body_and_the_edge_for_a_while) {
    start_row("length = 6\nwalls = on", ".....@%###");
    steer("--");
    assert_int_equal(snake->head, INDEX_AT(10, 2));
    assert_false(steer("-DLU") & EVENT_CRASH);
    assert_int_equal(snake->head, INDEX_AT(10, 1));
    assert_false(steer("--") & EVENT_CRASH);
    assert_int_equal(snake->head, INDEX_AT(10, 5));
    steer("R");
    for (int left = snake->ghost_moves; left > 0; left--) {
        assert_false(steer("-") & EVENT_CRASH);
    }
    for (int move = 0; move < 24 && !snake->has_crashed; move++) {
        steer("-");
    }
    assert_true(snake->has_crashed);
}

TEST(a_life_outlasts_a_crash_in_endless_play) {
    start_level("nibbles endless rules=2", "format = 2\nsize = 12x6\nstart\n.\n....@+#\nend\n", 1);
    assert_false(steer("--") & EVENT_OVER);
    assert_true(steer("---") & EVENT_OVER);
}

TEST(power_ups_turn_up_only_when_switched_on) {
    for (int is_on = 0; is_on < 2; is_on++) {
        int kinds = 0;
        for (uint32_t seed = 0; seed < 6; seed++) {
            start(is_on ? "nibbles endless p1=hard power-ups=on"
                        : "nibbles endless p1=hard rules=2",
                  seed);
            for (int move = 0; move < 500 && !IS_OVER; move++) {
                step_by_ais(0);
                kinds |=
                    nibbles->bonus_moves > 0 ? 1 << CELL(field, nibbles->bonus) / CELL_VARIANT : 0;
            }
        }
        assert_int_equal(kinds, is_on ? 0x3D : 0x01); // with power-ups, all but a key
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(holding_a_hurries_a_lone_snake_in_version_2_only),
        cmocka_unit_test(a_rising_speed_takes_a_frame_off_every_four_apples),
        cmocka_unit_test(no_apple_falls_in_a_dead_end_in_version_2),
        cmocka_unit_test(a_level_that_is_all_dead_ends_still_has_an_apple),
        cmocka_unit_test(no_spawn_ground_stays_so_under_a_snake),
        cmocka_unit_test(a_body_follows_its_head_through_warps),
        cmocka_unit_test(a_random_warp_leads_to_clear_places),
        cmocka_unit_test(a_key_opens_its_own_doors_and_they_stay_open),
        cmocka_unit_test(shrinking_takes_eight_cells_or_half),
        cmocka_unit_test(slowness_wears_off),
        cmocka_unit_test(a_ghost_passes_through_walls_its_body_and_the_edge_for_a_while),
        cmocka_unit_test(a_life_outlasts_a_crash_in_endless_play),
        cmocka_unit_test(power_ups_turn_up_only_when_switched_on),
    };
    return cmocka_run_group_tests_name("Nibbles, one snake", tests, NULL, NULL);
}
