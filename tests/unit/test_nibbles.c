// What both versions of modern Nibbles share, and the modes of version 1.
#include "unit/nibbles_game.h"

// ## Whole games
static void assert_field_adds_up(void) {
    int length = 0;
    FOR_EACH_SNAKE(each, nibbles) {
        CellIndex index = each->tail;
        for (int i = 1; i < each->length; i++) {
            assert_int_equal(CELL(field, index) & (CELL_SNAKE | CELL_SEAT), each->mark);
            index = nibbles_along_body(field, each, index);
        }
        assert_int_equal(index, each->head);
        length += each->length;
    }
    assert_int_equal(cells_of(CELL_SNAKE), length);
    assert_int_equal(cells_of(CELL_FREE), field->free_cells);
    assert_int_equal(cells_of(CELL_APPLE), nibbles->apples);
    assert_int_equal(cells_of(CELL_APPLE | CELL_NO_SPAWN), nibbles->fixed_apples);
    assert_true(nibbles->bonus_moves == 0 || CLASS(CELL(field, nibbles->bonus)) == CELL_BONUS);
}

// A port draws only what a step says has changed. That must come to the same as drawing it all.
static View view;
static uint8_t picture[FIELD_MAX_ROWS][FIELD_MAX_COLUMNS];

static void draw_changes(void) {
    for (int i = 0; i < view.cell_count; i++) {
        picture[view.cells[i].y][view.cells[i].x] = view.cells[i].kind;
    }
    for (int y = 0; y < field->rows && (view.changed & CHANGED_FIELD); y++) {
        nibbles_show_row(&state, y, picture[y]);
    }
    view.changed = 0;
    view.cell_count = 0;
}

static void assert_view_is_whole(void) {
    static View whole;
    uint8_t row[FIELD_MAX_COLUMNS];
    for (int y = 0; y < field->rows; y++) {
        nibbles_show_row(&state, y, row);
        assert_memory_equal(row, picture[y], field->columns);
    }
    nibbles_show(&state, &whole);
    assert_int_equal(view.stat_count, whole.stat_count);
    assert_memory_equal(view.stats, whole.stats, whole.stat_count * sizeof(Stat));
    assert_string_equal(view.message.chars, whole.message.chars);
}

TEST(the_field_adds_up_and_the_view_follows_it) {
    const char *games[] = {
        "nibbles endless rules=1 p1=hard width=7 height=6 apples=3 length=20",
        "nibbles endless rules=1 p1=expert width=6 height=6 walls=on length=1",
        "nibbles endless rules=1 p1=normal field=5 apples=30",
        "nibbles duel rules=1 p1=hard p2=hard width=9 height=8 length=9",
        "nibbles campaign rules=1 p1=normal level=3",
        "nibbles endless p1=easy width=8 height=7 length=1 apples=6 power-ups=on walls=on",
        "nibbles endless p1=expert width=6 height=6 apples=3 power-ups=on speed=rising",
        "nibbles duel p1=easy p2=hard p3=easy p4=normal width=10 height=9 length=1 power-ups=on",
        "nibbles duel p1=easy p2=normal p3=hard field=24 power-ups=on",
        "nibbles duel p1=easy p2=easy field=23 power-ups=on",
        "nibbles adventure p1=easy level=9",
        "nibbles adventure p1=easy level=12",
        "nibbles daily p1=easy day=3",
    };
    Events seen = 0;
    for (uint32_t seed = 0; seed < 12 * COUNT(games); seed++) {
        start(games[seed % COUNT(games)], seed);
        nibbles_show(&state, &view);
        draw_changes();
        for (int move = 0; move < 500 && !IS_OVER; move++) {
            int length = snake->length + snake->growth;
            Events events = step_by_ais(0);
            nibbles_show_step(&state, events, &view);
            draw_changes();
            assert_field_adds_up();
            assert_view_is_whole();
            if (nibbles->version == 1) {
                assert_true(events <= UINT8_MAX);
            }
            if (nibbles->version == 1 && setup.mode->step == nibbles_step_endless_v1) {
                assert_int_equal(snake->length + snake->growth, length + !!(events & EVENT_EAT));
            }
            seen |= events;
        }
    }
    assert_int_equal(seen, (2 * EVENT_WARP - 1) & ~(EVENT_BOUNCE | EVENT_HIT));
}

// Small levels that are thick with everything, played by whim as much as by skill.
static void write_random_level(Random *random, char *text) {
    text +=
        sprintf(text, "format = 2\napples = %d\nlength = %d\npower-ups = pass shrink life\nstart\n",
                random_below(random, 3), 1 + random_below(random, 6));
    char *grid = text;
    for (int i = 0; i < 8 * 10; i++) {
        *text++ = i % 10 == 9 ? '\n' : "............##,*aA-%%+Q"[random_below(random, 23)];
    }
    for (const char *symbol = "1RRSs"; *symbol != '\0'; symbol++) {
        grid[10 * random_below(random, 8) + random_below(random, 9)] = *symbol;
    }
    sprintf(text, "end\n");
}

TEST(any_pads_on_any_level_keep_the_field_whole) {
    const char *games[] = {
        "nibbles adventure p1=easy", "nibbles endless p1=expert walls=on rules=2",
        "nibbles duel p1=hard p2=easy rules=2", "nibbles duel p1=hard p3=easy p4=expert walls=on"};
    Random random;
    random_seed(&random, 1);
    int played = 0;
    for (uint32_t seed = 0; seed < 300; seed++) {
        char text[256];
        ParseError error;
        write_random_level(&random, text);
        setup = setup_of(games[seed % COUNT(games)], seed);
        setup.level = level_of(text, &error);
        if (setup.level == NULL || setup_validate(&setup) != NULL) {
            continue;
        }
        played++;
        start_setup();
        nibbles_show(&state, &view);
        draw_changes();
        for (int move = 0; move < 150 && !IS_OVER; move++) {
            uint16_t whim = random_next(&random);
            Events events = whim % 8 == 0 ? step(whim >> 4 & 0x1F, whim >> 10) : step_by_ais(0);
            nibbles_show_step(&state, events, &view);
            draw_changes();
            assert_field_adds_up();
            assert_view_is_whole();
        }
    }
    assert_true(played > 150);
}

// ## What the view says
static uint8_t kind_at(uint8_t x, uint8_t y) {
    nibbles_show_row(&state, y, picture[y]);
    return picture[y][x];
}

TEST(a_body_says_how_it_joins_and_a_crash_says_where) {
    start("nibbles endless rules=1 width=10 height=10 length=5 walls=on", 1);
    clear_apples();
    steer("UL");
    assert_int_equal(kind_at(4, 4), BODY_KIND(0, PART_HEAD + LEFT));
    assert_int_equal(kind_at(5, 4), BODY_KIND(0, PAD_LEFT | PAD_DOWN));
    assert_int_equal(kind_at(5, 5), BODY_KIND(0, PAD_LEFT | PAD_UP));
    assert_int_equal(kind_at(4, 5), BODY_KIND(0, PAD_LEFT | PAD_RIGHT));
    assert_int_equal(kind_at(3, 5), BODY_KIND(0, PAD_RIGHT));
    view.effect_count = 0;
    nibbles_show_effects(&state, steer("D"), &view);
    assert_int_equal(kind_at(4, 4), BODY_KIND(0, PART_CRASHED_HEAD + DOWN));
    assert_int_equal(view.effect_count, 1);
    assert_memory_equal(view.effects, (&(Effect){EFFECT_CRASH, 0, 4, 5}), sizeof(Effect));
}

TEST(the_two_of_a_pair_have_one_number) {
    start_level("nibbles endless",
                "format = 2\nlength = 1\nstart\n1ab.AB..\n........\nR.r.S.s.\n"
                "........\n........\n........\nend\n",
                1);
    clear_apples();
    for (uint8_t pair = 0; pair < 2; pair++) {
        assert_int_equal(kind_at(1 + pair, 0), KIND_KEY + pair);
        assert_int_equal(kind_at(4 + pair, 0), KIND_DOOR + pair);
        assert_int_equal(kind_at(4 * pair, 2), KIND_WARP + 2 + pair);
        assert_int_equal(kind_at(4 * pair + 2, 2), KIND_EXIT + 2 + pair);
    }
}

TEST(no_message_covers_a_round_that_is_about_to_begin) {
    const char *games[] = {"nibbles campaign rules=1", "nibbles adventure", "nibbles duel p3=easy"};
    for (size_t i = 0; i < COUNT(games); i++) {
        start(games[i], 1);
        nibbles_show(&state, &view);
        assert_int_equal(view.message.length, 0);
    }
}

// ## Single rules
TEST(each_free_cell_is_as_likely_as_the_next) {
    static int counts[OUTSIDE];
    start("nibbles endless rules=1 width=6 height=6", 0);
    for (setup.seed = 0; setup.seed < 31000; setup.seed++) {
        game_start(&state, &setup);
        counts[nibbles->newest_apple]++;
    }
    double chi_square = 0;
    for (int i = 0; i < 36; i++) {
        CellIndex index = INDEX_AT(i % 6, i / 6);
        double expected = CELL(field, index) >= CELL_SNAKE ? 0 : 31000.0 / 32;
        assert_true(expected > 0 || counts[index] == 0);
        chi_square +=
            expected > 0 ? (counts[index] - expected) * (counts[index] - expected) / expected : 0;
    }
    assert_true(chi_square < 61); // with 31 degrees of freedom, once in a thousand by chance
}

TEST(no_apple_falls_in_a_sealed_pocket) {
    ParseError error;
    const char *text = "start\n  #    ###\n @#    # #\n  #    ###\n  #\n  #\n  #\nend\n";
    const Level *level = level_of(text, &error);
    assert_non_null(level);
    for (int is_walled = 0; is_walled < 2; is_walled++) {
        setup = setup_of("nibbles endless rules=1 length=1", 1);
        setup.level = level;
        setup.values[OPTION_WALLS] = is_walled;
        setup.values[OPTION_APPLES] = is_walled ? 11 : 44;
        assert_null(setup_validate(&setup));
        game_start(&state, &setup);
        assert_int_equal(cells_of(CELL_FREE), 0);
        assert_int_equal(CELL(field, INDEX_AT(8, 1)), CELL_SEALED);
        assert_int_equal(CELL(field, INDEX_AT(4, 1)), is_walled ? CELL_SEALED : CELL_APPLE);
        setup.values[OPTION_APPLES]++;
        assert_non_null(setup_validate(&setup));
    }
}

TEST(the_cell_that_the_tail_is_leaving_is_safe) {
    for (int length = 4; length <= 5; length++) {
        start(length == 4 ? "nibbles endless rules=1 length=4" : "nibbles endless rules=1 length=5",
              1);
        clear_apples();
        step(PAD_DOWN, 0);
        step(PAD_LEFT, 0);
        step(PAD_UP, 0);
        assert_int_equal(state.standing.result, length == 4 ? RESULT_UNFINISHED : RESULT_LOST);
    }
}

TEST(the_edge_wraps_or_kills) {
    for (int is_walled = 0; is_walled < 2; is_walled++) {
        start(is_walled ? "nibbles endless rules=1 walls=on" : "nibbles endless rules=1", 1);
        for (int move = 0; move < 20; move++) {
            assert_int_equal(state.standing.result, RESULT_UNFINISHED);
            step(PAD_LEFT, 0);
        }
        assert_int_equal(state.standing.result, is_walled ? RESULT_LOST : RESULT_UNFINISHED);
        assert_int_equal(X_OF(nibbles->snakes[0].head), is_walled ? 39 : 0);
    }
}

TEST(bonus_fruit_expires_and_never_keeps_the_field_from_filling) {
    start("nibbles endless rules=1 p1=hard", 3);
    for (int apple = 0; apple < 5; apple++) {
        play_until(EVENT_EAT);
    }
    assert_int_equal(cells_of(CELL_BONUS), 1);
    uint16_t score = state.standing.score[0];
    clear_apples();
    for (int moves = nibbles->bonus_moves; moves > 0; moves--) {
        step(0, 0);
    }
    assert_int_equal(cells_of(CELL_BONUS), 0);
    assert_int_equal(state.standing.score[0], score);
    for (uint32_t seed = 0; seed < 50; seed++) {
        start("nibbles endless rules=1 width=6 height=6 length=2 p1=expert walls=on", seed);
        play_until(EVENT_OVER);
        assert_int_equal(state.standing.result, RESULT_WON);
        assert_int_equal(nibbles->snakes[0].length, 36);
    }
}

TEST(each_level_of_the_campaign_can_be_completed) {
    start("nibbles campaign rules=1 p1=expert", 1);
    int cleared = 0;
    for (int move = 0; move < 50000 && state.standing.result == RESULT_UNFINISHED; move++) {
        uint8_t frames = nibbles->frames_a_move;
        step_by_ais(0);
        cleared += nibbles->round == ROUND_CLEARED;
        assert_true(nibbles->frames_a_move <= frames);
    }
    assert_int_equal(cleared, CAMPAIGN_LEVELS - 1);
    assert_int_equal(state.standing.result, RESULT_WON);
}

TEST(the_campaign_ends_with_the_last_life) {
    start("nibbles campaign rules=1 level=9", 1);
    int crashes = 0;
    for (int move = 0; move < 100 && !IS_OVER; move++) {
        crashes += (step((uint8_t[]){PAD_UP, PAD_LEFT, PAD_DOWN, PAD_RIGHT}[move % 4], 0) &
                    EVENT_POINT) != 0;
    }
    assert_int_equal(crashes, 3);
    assert_int_equal(state.standing.result, RESULT_LOST);
}

TEST(a_head_on_crash_draws_the_round_and_three_rounds_win) {
    const char *games[] = {"nibbles duel rules=1 width=40", "nibbles duel rules=1 width=41"};
    for (size_t i = 0; i < COUNT(games); i++) {
        start(games[i], 1);
        for (int move = 0; move < 100 && !(step(0, 0) & EVENT_POINT); move++) {
        }
        assert_int_equal(nibbles->round, ROUND_DRAWN);
    }
    start("nibbles duel rules=1 walls=on", 1);
    for (int move = 0; move < 100 && !IS_OVER; move++) {
        step(PAD_DOWN, PAD_UP);
    }
    assert_int_equal(state.standing.result, RESULT_P2);
    assert_true(state.standing.score[0] == 0 && state.standing.score[1] == 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_field_adds_up_and_the_view_follows_it),
        cmocka_unit_test(any_pads_on_any_level_keep_the_field_whole),
        cmocka_unit_test(a_body_says_how_it_joins_and_a_crash_says_where),
        cmocka_unit_test(the_two_of_a_pair_have_one_number),
        cmocka_unit_test(no_message_covers_a_round_that_is_about_to_begin),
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
