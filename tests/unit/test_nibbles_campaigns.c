// The two campaigns of Nibbles and the daily game.
#include "unit/nibbles_game.h"

#include "base/checksum.h"

static void start_numbered(const char *mode, int level, const char *player, uint32_t seed) {
    char words[64];
    snprintf(words, sizeof words, "nibbles %s rules=2 level=%d p1=%s", mode, level, player);
    start(words, seed);
}

// ## Stars
//
// The expert holds a pad as a person does. It hurries only on the level that is about hurrying.
TEST(every_level_can_be_won_with_three_stars) {
    for (int i = 0; i < NIBBLES_LEVELS; i++) {
        const char *mode = i < CAMPAIGN_LEVELS ? "campaign" : "adventure";
        uint8_t buttons = strcmp(nibbles_levels[i].name, "Racetrack") == 0 ? PAD_A : 0;
        state.standing.stars = 0;
        for (uint32_t seed = 0; seed < 3 && state.standing.stars < MAX_STARS; seed++) {
            start_numbered(mode, i % CAMPAIGN_LEVELS + 1, "expert", seed);
            for (int move = 0; move < 5000 && !IS_OVER; move++) {
                step_by_ais(buttons);
            }
        }
        EXPECT(state.standing.stars == MAX_STARS, "%s", nibbles_levels[i].name);
        assert_true(nibbles->object_count <= CARTRIDGE_OBJECTS);
    }
}

TEST(a_crash_and_a_late_finish_each_cost_a_star) {
    for (int faults = 0; faults < 4; faults++) {
        start_level("nibbles adventure",
                    "format = 2\npar = 2\nlength = 1\nstart\n.#\n.@.*\n.\n.\n.\n......\nend\n", 1);
        if (faults & 1) {
            assert_true(steer("U-") & EVENT_CRASH);
        }
        if (faults & 2) {
            steer("DLURDLURDLURDLUR");
        }
        steer("--");
        assert_int_equal(state.standing.result, RESULT_WON);
        assert_int_equal(state.standing.stars, 3 - (faults & 1) - faults / 2);
    }
}

TEST(no_level_of_the_adventure_starts_with_a_crash_close_ahead) {
    for (int level = 1; level <= CAMPAIGN_LEVELS; level++) {
        start_numbered("adventure", level, "human", 1);
        EXPECT(!(steer("----") & EVENT_CRASH), "level %d", level);
    }
}

TEST(three_crashes_lose_a_level) {
    start_numbered("adventure", 2, "human", 1);
    int crashes = 0;
    for (int move = 0; move < 100 && !IS_OVER; move++) {
        crashes += (steer("-") & EVENT_CRASH) != 0;
    }
    assert_int_equal(crashes, 3);
    assert_int_equal(state.standing.result, RESULT_LOST);
    assert_int_equal(state.standing.stars, 0);
}

// ## Difficulty
//
// It is how often the two fallible players crash. So few games are too noisy to rank neighbours,
// so this ranks levels in threes. `make bench-nibbles` gives each level's figure.
static int crashes_in(const char *mode, int level, int games) {
    int crashes = 0;
    for (int game = 0; game < games; game++) {
        start_numbered(mode, level, game % 4 == 0 ? "normal" : "easy", game);
        for (int move = 0; move < 20000 && !IS_OVER; move++) {
            crashes += (step_by_ais(0) & EVENT_CRASH) != 0;
        }
        assert_true(IS_OVER);
    }
    return crashes;
}

static void assert_difficulty_rises(const char *mode, int games) {
    int before = -1;
    for (int first = 1; first <= CAMPAIGN_LEVELS; first += 3) {
        int crashes = crashes_in(mode, first, games) + crashes_in(mode, first + 1, games) +
                      crashes_in(mode, first + 2, games);
        EXPECT(crashes > before, "%s, from level %d: %d crashes after %d", mode, first, crashes,
               before);
        before = crashes;
    }
}

TEST(difficulty_rises_through_both_campaigns) {
    assert_difficulty_rises("adventure", 32);
    assert_difficulty_rises("campaign", 12);
}

// ## The daily game
static bool start_day(int year, int month, int day) {
    setup_defaults(&setup, &nibbles_game, &nibbles_daily);
    setup.values[OPTION_YEAR] = year;
    setup.values[OPTION_MONTH] = month;
    setup.values[OPTION_DAY] = day;
    if (setup_validate(&setup) != NULL) {
        return false;
    }
    game_start(&state, &setup);
    return true;
}

static int count_reachable(void) {
    static CellIndex queue[OUTSIDE];
    bool is_seen[OUTSIDE + 1] = {false};
    int count = 0;
    queue[count++] = snake->head;
    is_seen[snake->head] = true;
    for (int done = 0; done < count; done++) {
        int exits = 0;
        for (uint8_t direction = 0; direction < DIRECTIONS; direction++) {
            CellIndex next = field_step(field, queue[done], direction);
            if (CLASS(CELL(field, next)) != CELL_WALL) {
                exits++;
                queue[count] = next;
                count += !is_seen[next];
                is_seen[next] = true;
            }
        }
        assert_true(exits >= 2);
    }
    return count;
}

TEST(every_day_has_its_own_field_with_no_dead_end) {
    int days = 0;
    int repeats = 0;
    uint32_t yesterday = 0;
    for (int date = 0; date < 4 * 12 * 31; date++) {
        if (start_day(2026 + date / 372, 1 + date / 31 % 12, 1 + date % 31)) {
            days++;
            assert_int_equal(count_reachable() + cells_of(CELL_WALL) + nibbles->object_count,
                             20 * 17);
            assert_false(steer("-----") & EVENT_CRASH);
            field_sweep(field);
            uint32_t today = checksum_bytes(CHECKSUM_START, field->cells, INDEX_AT(0, 17));
            repeats += today == yesterday;
            yesterday = today;
        }
    }
    assert_int_equal(days, 4 * 365 + 1);
    assert_true(repeats < days / 200);
    assert_true(start_day(2000, 2, 29) && !start_day(2100, 2, 29));
}

TEST(the_date_alone_decides_the_daily_game) {
    start_day(2027, 3, 14);
    uint32_t sum = nibbles_checksum(&state);
    setup.seed++;
    game_start(&state, &setup);
    assert_int_equal(nibbles_checksum(&state), sum);
    assert_int_equal(sum, 0xEC3C0E51);
}

// Version 1 plays them all in one state, which has the size of the first.
TEST(the_campaigns_levels_are_all_of_one_size) {
    for (uint8_t number = 2; number <= CAMPAIGN_LEVELS; number++) {
        assert_int_equal(nibbles_campaign_level(number)->columns, nibbles_levels[0].columns);
        assert_int_equal(nibbles_campaign_level(number)->rows, nibbles_levels[0].rows);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_campaigns_levels_are_all_of_one_size),
        cmocka_unit_test(every_level_can_be_won_with_three_stars),
        cmocka_unit_test(a_crash_and_a_late_finish_each_cost_a_star),
        cmocka_unit_test(no_level_of_the_adventure_starts_with_a_crash_close_ahead),
        cmocka_unit_test(three_crashes_lose_a_level),
        cmocka_unit_test(difficulty_rises_through_both_campaigns),
        cmocka_unit_test(every_day_has_its_own_field_with_no_dead_end),
        cmocka_unit_test(the_date_alone_decides_the_daily_game),
    };
    return cmocka_run_group_tests_name("Nibbles, campaigns", tests, NULL, NULL);
}
