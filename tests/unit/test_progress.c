// What the shell remembers: suspended games, levels and stars, daily games, and every table.
#include "support/testing.h"

#include "support/memory_port.h"
#include "support/setups.h"

static uint32_t checksum(void) {
    return shell.view.mode->checksum(shell.view.state);
}

static void win_level(void) {
    play_well_until(UINT16_MAX);
    run_until_menu();
    EXPECT_LINE("You win!");
}

TEST(a_game_that_is_left_comes_back_paused_and_scores_once) {
    open_shell("nibbles endless rules=2 walls=on");
    for (uint16_t record = 5; record <= 7; record++) {
        play_well_until(record);
        record = shell_match()->state.standing.record;
        uint32_t left_at = checksum();
        shell_back();
        assert_int_equal(latest_table(games[1]).count, 1);
        assert_int_equal(latest_table(games[1]).scores[0].points, record);
        choose_line("Continue");
        EXPECT_LINE("Paused");
        assert_int_equal(checksum(), left_at);
        choose_line("Resume");
    }
    run_until_menu();
    shell_back();
    assert_int_equal(line_of("Continue"), -1);
    assert_int_equal(latest_table(games[1]).count, 1);
}

TEST(a_result_that_cannot_be_stored_leaves_the_game_to_continue) {
    open_shell("nibbles endless walls=on");
    memory_put(SHARED_SCORES, "twobit scores 99\n");
    play_well_until(3);
    run_until_menu();
    uint16_t record = shell_match()->state.standing.record;
    shell_back();
    memory_put(SHARED_SCORES, NULL);
    choose_line("Continue");
    assert_int_equal(latest_table(games[1]).scores[0].points, record);
    assert_int_equal(memory_count("suspended."), 0);
}

// Returns the checksum of a game that is long enough to be kept.
static uint32_t play_a_while(const char *words, int frames) {
    play_game(words, 1);
    run_frames(frames);
    return checksum();
}

TEST(a_new_game_replaces_none_and_the_list_continues_or_drops_any) {
    open_shell(NULL);
    uint32_t first = play_a_while("pong modern p2=hard", 420);
    uint32_t second = play_a_while("pong modern p2=easy", 430);
    play_a_while("pong modern", 295); // just under five seconds
    shell_back();
    memory.time += 7300;
    choose_line("Continue");
    assert_int_equal(checksum(), second);
    shell_back();
    shell_back();
    EXPECT_LINE("Continue Pong");
    choose_line("Unfinished games");
    EXPECT_LINE("Pong singles against easy\t0 - ");
    EXPECT_TEXT(all_lines(), ", 2 hours ago\nBack\n");
    choose_line("Pong singles against hard");
    choose_line("Continue");
    assert_int_equal(checksum(), first);
    shell_back();
    choose_line("Unfinished games");
    assert_int_equal(line_of("Pong singles against hard"), 1);
    choose_line("Pong singles against easy");
    choose_line("Drop");
    assert_int_equal(line_of("Pong singles against easy"), -1);
    assert_int_equal(memory_count("suspended."), 1);
}

TEST(dropping_a_game_that_was_killed_enters_its_score) {
    open_shell(NULL);
    play_a_while("nibbles classic length=30", 420);
    reopen_window();
    assert_int_equal(latest_table(games[1]).count, 0);
    store_drop(store_unfinished_at(0)->id, "ABC");
    assert_true(latest_table(games[1]).scores[0].points >= 30);
    assert_non_null(store_score_replay(&(TableOrder){games[1], NULL}, 0, 0, &(ParseError){0}));
}

static Window other;

static void continue_in_other_window(int frames) {
    switch_window(&other);
    reopen_window();
    choose_line("Continue");
    choose_line("Resume");
    run_frames(frames);
}

TEST(a_window_that_is_behind_overwrites_nothing) {
    for (int moves_on = 0; moves_on < 2; moves_on++) {
        open_shell("pong classic");
        run_frames(400);
        shell_pause();
        continue_in_other_window(700);
        uint32_t further = checksum();
        shell_close();
        switch_window(&other);
        memory.time += 60;
        if (moves_on) {
            choose_line("Resume");
            run_frames(100);
        }
        shell_close();
        assert_int_equal(store_unfinished_count(), 1 + moves_on);
        assert_null(shell_continue(store_unfinished_at(moves_on)->id));
        assert_int_equal(checksum(), further);
    }
}

TEST(a_game_that_ended_in_another_window_stays_ended) {
    open_shell("nibbles endless walls=on");
    play_well_until(5);
    shell_pause();
    continue_in_other_window(2000);
    run_frame(0, 'e');
    switch_window(&other);
    shell_close();
    assert_int_equal(line_of("Continue"), -1);
    assert_int_equal(latest_table(games[1]).count, 1);
    assert_string_equal(latest_table(games[1]).scores[0].initials, "E--");
}

TEST(a_stale_continue_says_what_became_of_the_game_and_then_goes) {
    open_shell("pong classic");
    run_frames(400);
    shell_back();
    char key[32];
    snprintf(key, sizeof key, "suspended.%08x", shell.plan.game_id);
    char *text = strdup(memory_text(key));
    memory_put(key, NULL);
    choose_line("Continue");
    EXPECT_LINE("It has been finished or dropped in another window");
    assert_string_equal(memory.warnings, "");
    choose_line("Back");
    memory_put(key, text);
    free(text);
    run_frames(40);
    EXPECT_LINE("Continue");
    assert_int_equal(shell.view.cursor, line_of("Play"));
}

TEST(a_result_is_stored_at_the_step_that_decides_it) {
    open_shell("nibbles adventure level=1");
    play_well_until(UINT16_MAX);
    assert_int_equal(shell_match()->phase, MATCH_ENDING);
    reopen_window();
    assert_true(latest_table(games[1]).stars > 0);
    assert_int_equal(line_of("Continue"), -1);
}

TEST(a_game_from_elsewhere_leaves_the_menus_as_they_were) {
    open_shell("pong modern to=5");
    run_frames(420);
    shell_back();
    EXPECT_LINE("Play to\t11");
    set_line("Player 2", "expert");
    set_line("Play to", "21");
    choose_line("Continue");
    assert_int_equal(shell_match()->setup.values[0], 5);
    choose_line("Menu");
    EXPECT_TEXT(all_lines(), "Player 2\texpert\nPlay to\t21\n");

    play_game("nibbles daily", 1);
    shell_back();
    choose_line("Play");
    uint32_t seed = shell_match()->setup.seed;
    assert_string_equal(shell.view.mode->name, "endless");
    shell_back();
    choose_line("Play");
    assert_int_not_equal(shell_match()->setup.seed, seed);
}

TEST(a_continued_game_finds_its_own_campaign_among_namesakes) {
    const Level *built_in = games[1]->levels;
    open_shell(NULL);
    own_campaign = &(Campaign){"a", "mine", (const Level *[]){&built_in[0], &built_in[1]}, 2};
    second_campaign = &(Campaign){"b", "mine", (const Level *[]){&built_in[0], &built_in[2]}, 2};
    Plan plan = {setup_of("nibbles adventure", 1), second_campaign};
    progress_catch_up(&plan);
    shell_play(&plan);
    play_well_until(6);
    shell_close();
    reopen_window();
    choose_line("Continue");
    choose_line("Resume");
    win_level();
    choose_line("Next level");
    assert_string_equal(shell_match()->setup.level->name, built_in[2].name);
}

static uint8_t furthest_level(void) {
    return level_furthest(&(Plan){setup_of("nibbles adventure", 0)});
}

TEST(a_locked_level_keeps_its_stars_but_opens_nothing_until_its_turn) {
    open_shell("nibbles adventure level=2 p1=expert");
    run_until_menu();
    assert_null(strstr(all_lines(), TEXT_STAR));
    shell_watch_last(NULL);
    shell_challenge();
    win_level();
    EXPECT_TEXT(all_lines(), TEXT_STAR);
    assert_int_equal(line_of("Next level"), -1);
    reopen_window();
    assert_int_equal(furthest_level(), 1);
    play_game("nibbles adventure level=1", 1);
    win_level();
    assert_int_equal(furthest_level(), 3);
}

TEST(only_a_game_on_its_own_day_counts_for_the_streak) {
    const char *days[] = {"2027-02-27", "2027-02-28", "2027-03-02", "2027-03-01"};
    open_shell(NULL);
    for (size_t i = 0; i < COUNT(days); i++) {
        char words[64];
        snprintf(words, sizeof words, "nibbles daily daily=%s", days[i]);
        play_game(words, 0);
        play_well_until(1);
    }
    shell_back();
    set_line("Mode", "daily");
    EXPECT_TEXT(all_lines(), "Streak 1\n");
    date_today.day = 2;
    run_frames(40);
    EXPECT_LINE("Today\t2027-03-02");
    EXPECT_TEXT(all_lines(), "Streak 1\n");
    choose_line("Play");
    play_well_until(1);
    shell_back();
    EXPECT_TEXT(all_lines(), "Streak 2\n");

    date_today.day = 3;
    choose_line("Play");
    assert_int_equal(shell_match()->setup.values[2], 3);
}

TEST(scores_are_read_again_only_when_another_window_has_changed_them) {
    open_shell("nibbles daily daily=2027-03-01");
    play_well_until(1);
    shell_back();
    int reads = memory.score_reads;
    set_line("Mode", "daily");
    set_line("Mode", "adventure");
    choose_line("Level 1");
    assert_int_equal(memory.score_reads, reads);
    memory_put(SHARED_SCORES, contents("tests/samples/scores-2.txt", NULL));
    run_frames(40);
    assert_int_equal(shell.view.lines[line_of("3 ")].style, LINE_BUTTON);
    assert_int_equal(memory.score_reads, reads + 1);
}

TEST(a_record_keeps_its_old_replay_if_there_is_no_room_for_the_new) {
    open_shell("nibbles endless");
    play_well_until(5);
    shell_back();
    uint32_t steps = store_recording()->steps;
    choose_line("Continue");
    choose_line("Resume");
    memory.room = memory_used() + (int)strlen(memory_text(SHARED_SCORES)) + 10;
    play_well_until(20);
    shell_back();
    assert_true(latest_table(games[1]).scores[0].points >= 20);
    assert_int_equal(
        store_score_replay(&(TableOrder){games[1], NULL}, 0, 0, &(ParseError){0})->steps, steps);
    EXPECT_TEXT(memory.warnings, "cannot save the replay");
}

TEST(a_full_store_first_gives_up_the_replays_that_no_score_names) {
    open_shell("nibbles endless");
    play_well_until(5);
    shell_back();
    memory_put("replay.0badf00d", contents("tests/samples/replays/pong-modern.replay", NULL));
    memory.room = memory_used();
    play_game("pong classic", 1);
    run_frames(400);
    shell_pause();
    assert_int_equal(memory_count("suspended."), 2);
    assert_null(memory_text("replay.0badf00d"));
    assert_non_null(store_score_replay(&(TableOrder){games[1], NULL}, 0, 0, &(ParseError){0}));
    assert_string_equal(memory.warnings, "");
}

TEST(a_limit_that_is_reached_is_named) {
    open_shell("nibbles endless");
    shell.match.state.standing.record = UINT16_MAX - 1;
    play_well_until(UINT16_MAX);
    EXPECT_TEXT(shell.view.note.chars, "65535 is the top score");

    open_shell("pong classic");
    run_frames(400);
    store_recording()->is_cut = true;
    shell_pause();
    EXPECT_TEXT(memory.warnings, "8,000,000 steps");
    EXPECT_LINE("Cannot save");
}

// Both samples have one id.
TEST(a_merged_game_joins_the_own_ones_once) {
    open_shell(NULL);
    memory_put("suspended.8badcafe", contents("tests/samples/suspended-2.txt", NULL));
    const char *sample = contents("tests/samples/suspended-1.txt", NULL);
    assert_int_equal(store_merge("suspended.pong.modern", slice_of(sample)), MERGE_ADDED);
    assert_int_equal(store_merge("suspended.pong.modern", slice_of(sample)), MERGE_KNOWN);
    assert_int_equal(store_unfinished_count(), 2);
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
    assert_string_equal(shell.view.level, "Toothpick");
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
    set_line("World", "mine");
    choose_line("1 Meadow");
    play_well_until(6);
    shell_back();
    choose_line("Continue");
    choose_line("Resume");
    win_level();
    choose_line("Levels");
    assert_int_equal(shell.view.lines[line_of("2 Garden")].style, LINE_BUTTON);
    set_line("World", "1");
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
        play_well_until(1);
    }
    run_until_menu();
    run_frames(60);
    run_frame(PAD_START, 0);
    EXPECT_LINE("twobit Nibbles daily 2028-03-01: score ");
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
    EXPECT_TEXT(all_lines(), "16x10");
    set_line("Page", "3 of 3");
    EXPECT_TEXT(all_lines(), "10x10");
    assert_memory_equal(&before, &shell.settings, sizeof before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_that_is_left_comes_back_paused_and_scores_once),
        cmocka_unit_test(a_result_that_cannot_be_stored_leaves_the_game_to_continue),
        cmocka_unit_test(a_new_game_replaces_none_and_the_list_continues_or_drops_any),
        cmocka_unit_test(dropping_a_game_that_was_killed_enters_its_score),
        cmocka_unit_test(a_window_that_is_behind_overwrites_nothing),
        cmocka_unit_test(a_game_that_ended_in_another_window_stays_ended),
        cmocka_unit_test(a_stale_continue_says_what_became_of_the_game_and_then_goes),
        cmocka_unit_test(a_result_is_stored_at_the_step_that_decides_it),
        cmocka_unit_test(a_game_from_elsewhere_leaves_the_menus_as_they_were),
        cmocka_unit_test(a_continued_game_finds_its_own_campaign_among_namesakes),
        cmocka_unit_test(a_locked_level_keeps_its_stars_but_opens_nothing_until_its_turn),
        cmocka_unit_test(only_a_game_on_its_own_day_counts_for_the_streak),
        cmocka_unit_test(scores_are_read_again_only_when_another_window_has_changed_them),
        cmocka_unit_test(a_record_keeps_its_old_replay_if_there_is_no_room_for_the_new),
        cmocka_unit_test(a_full_store_first_gives_up_the_replays_that_no_score_names),
        cmocka_unit_test(a_limit_that_is_reached_is_named),
        cmocka_unit_test(a_merged_game_joins_the_own_ones_once),
        cmocka_unit_test(levels_unlock_in_turn_and_play_goes_on_from_the_furthest),
        cmocka_unit_test(game_over_names_the_level_and_offers_it_again),
        cmocka_unit_test(a_campaign_of_ones_own_has_progress_of_its_own),
        cmocka_unit_test(the_daily_streak_runs_over_the_ends_of_months_and_years),
        cmocka_unit_test(scores_lists_every_table_and_changes_no_setting),
    };
    return cmocka_run_group_tests_name("progress", tests, NULL, NULL);
}
