// What the shell remembers: suspended games, levels and stars, daily games, and every table.
#include "support/testing.h"

#include "support/memory_port.h"
#include "support/setups.h"

static uint32_t checksum(void) {
    return shell.view.mode->checksum(shell.view.state);
}

// The computer's pads, pressed as a person would.
static void play_well_until(uint16_t record) {
    static AiState ai;
    const Match *match = shell_match();
    Setup setup = match->setup;
    setup.players[0] = PLAYER_EXPERT;
    ai_start(&ai, &setup, 0);
    for (int count = 0;
         count < 100000 && match->phase <= MATCH_COUNTDOWN && match->state.standing.record < record;
         count++) {
        bool is_due = match->phase == MATCH_RUNNING && match->wait == 1;
        run_frame(is_due ? setup.mode->policy(&match->state, &ai) : 0, 0);
    }
}

static void win_level(void) {
    play_well_until(UINT16_MAX);
    run_until_menu();
    EXPECT_LINE("You win!");
}

TEST(a_game_that_is_left_comes_back_paused_and_scores_once) {
    open_shell("nibbles endless rules=2 walls=on");
    for (uint16_t record = 2; record <= 4; record++) {
        play_well_until(record);
        uint32_t left_at = checksum();
        shell_back();
        assert_int_equal(tables[0].table.count, 1);
        assert_int_equal(tables[0].table.scores[0].points, record);
        choose_line("Continue");
        EXPECT_LINE("Paused");
        assert_int_equal(checksum(), left_at);
        choose_line("Resume");
    }
    run_until_menu();
    shell_back();
    assert_int_equal(line_of("Continue"), -1);
    assert_int_equal(tables[0].table.count, 1);
}

TEST(a_result_that_cannot_be_stored_leaves_the_game_to_continue) {
    open_shell("nibbles endless rules=2 walls=on");
    tables_are_full = true;
    play_well_until(3);
    uint32_t left_at = checksum();
    shell_pause();
    choose_line("Resume");
    run_until_menu();
    shell_back();
    assert_int_equal(table_total, 0);
    tables_are_full = false;
    choose_line("Continue");
    assert_int_equal(checksum(), left_at);
    shell_back();
    assert_int_equal(tables[0].table.scores[0].points, 3);
}

TEST(each_mode_keeps_one_and_the_menus_ask_before_they_replace_it) {
    open_shell("pong classic");
    run_frames(50);
    uint32_t classic = checksum();
    play_game("pong modern", 1);
    run_frames(50);
    uint32_t modern = checksum();
    shell_back();
    choose_line("Play");
    choose_line("Continue");
    assert_int_equal(checksum(), modern);
    shell_back();
    choose_line("Play");
    choose_line("New game");
    shell_back();
    choose_line("Continue");
    assert_int_not_equal(checksum(), modern);
    shell_back();
    set_line("Mode", "classic");
    choose_line("Continue");
    assert_int_equal(checksum(), classic);
}

TEST(levels_unlock_in_turn_and_play_goes_on_from_the_furthest) {
    open_shell(NULL);
    choose_line("Nibbles");
    set_line("Mode", "adventure");
    choose_line("Level 1");
    assert_int_equal(shell.view.lines[line_of("2 ")].style, LINE_LOCKED);
    choose_line("1 ");
    win_level();
    choose_line("Next level");
    win_level();
    choose_line("Menu");
    set_line("Mode", "endless");
    set_line("Mode", "adventure");
    choose_line("Level 3");
    EXPECT_TEXT(shell.view.lines[line_of("1 ")].text.chars, TEXT_STAR);
    assert_int_equal(shell.view.cursor, line_of("3 "));
    assert_int_equal(shell.view.lines[line_of("4 ")].style, LINE_LOCKED);
}

TEST(game_over_names_the_level_and_offers_it_again) {
    open_shell("pong ladder level=5");
    run_until_menu();
    EXPECT_LINE("5: ");
    assert_int_equal(line_of("Next level"), -1);
    choose_line("Try again");
    assert_int_equal(shell_match()->setup.values[0], 5);
}

TEST(a_campaign_of_ones_own_has_progress_of_its_own) {
    const Game *game = setup_of("nibbles adventure", 0).game;
    const Level *const levels[] = {&game->levels[0], &game->levels[1]};
    open_shell(NULL);
    own_campaign = &(Campaign){"1", "mine", levels, COUNT(levels)};
    choose_line("Nibbles");
    set_line("Mode", "adventure");
    choose_line("Level 1");
    set_line("Campaign", "mine");
    choose_line("1 Meadow");
    play_well_until(1);
    shell_back();
    choose_line("Continue");
    choose_line("Resume");
    win_level();
    choose_line("Levels");
    assert_int_equal(shell.view.lines[line_of("2 Garden")].style, LINE_BUTTON);
    set_line("Campaign", "built in");
    assert_int_equal(shell.view.lines[line_of("2 ")].style, LINE_LOCKED);
    shell_close();
}

TEST(the_daily_streak_runs_over_the_ends_of_months_and_years) {
    const struct {
        Date date;
        const char *streak;
    } days[] = {{{2027, 12, 31}, "Streak 0"}, {{2028, 1, 1}, "Streak 1"},
                {{2028, 1, 2}, "Streak 2"},   {{2028, 2, 28}, "Streak 0"},
                {{2028, 2, 29}, "Streak 1"},  {{2028, 3, 1}, "Streak 2"}};
    open_shell(NULL);
    choose_line("Nibbles");
    set_line("Mode", "daily");
    for (size_t i = 0; i < COUNT(days); i++) {
        date_today = days[i].date;
        shell_close();
        EXPECT_TEXT(all_lines(), days[i].streak);
        choose_line("Play");
        if (line_of("New game") >= 0) {
            choose_line("New game");
        }
        play_well_until(1);
    }
    run_until_menu();
    run_frames(60);
    run_frame(PAD_START, 0);
    EXPECT_LINE("twobit Nibbles 2028-03-01: best ");
    EXPECT_LINE("Streak\t3");
}

TEST(scores_lists_every_table_and_changes_no_setting) {
    open_shell(NULL);
    for (int width = 10; width < 17; width++) {
        char words[64];
        snprintf(words, sizeof words, "nibbles endless rules=1 size=%dx10", width);
        play_game(words, 1);
        play_well_until(1);
    }
    shell_back();
    Settings before = shell.settings;
    choose_line("Scores");
    EXPECT_TEXT(all_lines(), "width=16");
    set_line("Page", "3 of 3");
    EXPECT_TEXT(all_lines(), "width=10");
    assert_memory_equal(&before, &shell.settings, sizeof before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_that_is_left_comes_back_paused_and_scores_once),
        cmocka_unit_test(a_result_that_cannot_be_stored_leaves_the_game_to_continue),
        cmocka_unit_test(each_mode_keeps_one_and_the_menus_ask_before_they_replace_it),
        cmocka_unit_test(levels_unlock_in_turn_and_play_goes_on_from_the_furthest),
        cmocka_unit_test(game_over_names_the_level_and_offers_it_again),
        cmocka_unit_test(a_campaign_of_ones_own_has_progress_of_its_own),
        cmocka_unit_test(the_daily_streak_runs_over_the_ends_of_months_and_years),
        cmocka_unit_test(scores_lists_every_table_and_changes_no_setting),
    };
    return cmocka_run_group_tests_name("progress", tests, NULL, NULL);
}
