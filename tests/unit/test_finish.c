// What makes a player want one more go: a fair start, a result that explains itself, and something
// to beat.
#include "support/testing.h"

#include "shell/medals.h"
#include "support/memory_port.h"
#include "support/setups.h"

static uint32_t checksum_of(const void *state) {
    return shell.view.mode->checksum(state);
}

static int number_on(const char *start) {
    EXPECT_LINE(start);
    return (int)strtol(strchr(shell.view.lines[line_of(start)].text.chars, '\t') + 1, NULL, 10);
}

static uint16_t finish_with(uint16_t record) {
    play_well_until(record);
    run_until_menu();
    if (shell.view.lines[shell.view.line_count - 1].style == LINE_INITIALS) {
        shell_choose(shell.view.line_count - 1);
        run_frame(0, 0);
    }
    return shell_match()->state.standing.record;
}

// ## Starting
TEST(a_level_waits_for_an_arrow_at_its_start_and_after_a_crash) {
    open_shell("nibbles adventure level=2");
    assert_string_equal(shell.view.level, "Paddock");
    assert_string_equal(shell.view.note.chars, shell.view.hint);
    for (int life = 0; life < 2; life++) {
        uint32_t laid_out = checksum_of(shell.view.state);
        uint8_t ahead = shell.view.mode->heading(shell.view.state, 0);
        run_frame(ahead & (PAD_RIGHT | PAD_UP) ? ahead << 1 : ahead >> 1, 0);
        run_frames(30000);
        assert_true(shell.view.waiting != 0 && shell.view.count == 0);
        assert_int_equal(checksum_of(shell.view.state), laid_out);
        run_frame(ahead, 0);
        assert_int_equal(shell.view.waiting, 0);
        run_frames(600);
        assert_int_not_equal(checksum_of(shell.view.state), laid_out);
    }
}

TEST(the_first_arrow_is_the_first_move) {
    open_shell("nibbles adventure level=1");
    run_frame(PAD_UP, 0);
    run_frames(20);
    assert_int_equal(store_recording()->history[0].pads[0], PAD_UP);
}

TEST(restart_gives_up_a_level_and_keeps_any_other_game) {
    const char *games_played[] = {"nibbles adventure level=5", "nibbles endless"};
    for (uint32_t kept = 0; kept < 2; kept++) {
        open_shell(games_played[kept]);
        uint32_t at_first = checksum_of(shell.view.state);
        play_well_until(15);
        shell_pause();
        assert_int_equal(store_unfinished_count(), 1);
        choose_line("Restart");
        assert_int_equal(checksum_of(shell.view.state), at_first);
        assert_int_equal(store_unfinished_count(), kept);
        assert_true(shell.view.best >= 15);
    }
}

TEST(a_person_who_is_out_can_skip_to_where_the_round_would_have_ended) {
    uint32_t ends[2];
    int frames[2] = {0};
    for (int skips = 0; skips < 2; skips++) {
        open_shell(NULL);
        play_game("nibbles duel walls=on p2=hard p3=hard", 5);
        run_until_menu();
        assert_int_equal(shell.view.seats_out, 1);
        if (skips) {
            choose_line("Skip");
        }
        for (; shell.view.message.length == 0; frames[skips]++) {
            run_frame(0, 0);
        }
        assert_int_equal(shell.view.line_count, 0);
        ends[skips] = checksum_of(shell.view.state);
        run_frames(100);
        assert_true(shell.view.seats_out == 0 && shell.view.count > 0);
    }
    assert_int_equal(ends[0], ends[1]);
    assert_true(frames[1] * 50 < frames[0]);
}

// ## The result
TEST(a_result_gives_each_star_its_reason_and_the_score_as_a_sum) {
    open_shell("nibbles adventure level=2");
    run_frame(shell.view.mode->heading(shell.view.state, 0), 0);
    run_frames(600);
    uint16_t record = finish_with(UINT16_MAX);
    EXPECT_TEXT(all_lines(), "Level cleared\t" TEXT_STAR "\nNo crash\t" TEXT_HOLLOW_STAR "\n");
    assert_int_equal(line_of("In star time\t" TEXT_STAR) >= 0, latest_table(games[1]).stars == 2);
    assert_int_equal(number_on("Lives x 10"), 20);
    assert_int_equal(number_on("Food") + 20 + number_on("Seconds left"), record);
    assert_int_equal(number_on("Score"), record);

    open_shell("pong ladder level=8");
    assert_string_equal(shell_match()->setup.names[1], "Tiger");
    run_until_menu();
    EXPECT_TEXT(all_lines(), "Match won\t" TEXT_HOLLOW_STAR "\n");
}

// ## Something to beat
TEST(the_ghost_is_the_best_run_frame_for_frame) {
    static uint32_t best_run[600];
    open_shell("nibbles daily year=2027 month=3 day=1");
    assert_null(shell.view.ghost);
    run_frames(3 * FRAMES_A_COUNT);
    uint16_t best = finish_with(12);
    const Replay *run = store_recording();
    Match *match = malloc(sizeof *match);
    match_start(match, &run->setup);
    for (uint32_t step = 0; step < run->steps && step < COUNT(best_run); step++) {
        best_run[step] = checksum_of(&match->state);
        match->setup.mode->step(&match->state, run->history[step].pads);
    }
    free(match);

    choose_line("Play again");
    assert_int_equal(shell.view.best, best);
    while (store_recording()->steps < 6) {
        assert_int_equal(checksum_of(shell.view.ghost), best_run[store_recording()->steps]);
        run_frame(0, 0);
    }
    finish_with(best + 1);
    assert_int_equal(atoi(strrchr(shell.view.lines[line_of("New best")].text.chars, ' ')),
                     best); // NOLINT
}

TEST(a_challenge_shows_the_friends_score_and_says_who_won) {
    static Replay friends;
    open_shell("nibbles endless walls=on");
    uint16_t theirs = finish_with(5);
    assert_true(replay_copy(&friends, store_recording()));
    open_shell(NULL);
    shell_watch(&friends);
    assert_int_equal(shell.view.best, theirs);
    shell_challenge();
    replay_free(&friends);
    const char *verdicts[] = {"Your friend wins with", "You beat your friend's"};
    for (int wins = 0; wins < 2; wins++) {
        assert_true(shell.view.best == theirs && shell.view.ghost != NULL);
        assert_string_equal(shell.view.best_label, "Friend");
        finish_with(wins ? theirs + 1 : 0);
        EXPECT_LINE(verdicts[wins]);
        choose_line("Play again");
    }
    play_game("nibbles endless walls=on", 1);
    assert_true(shell.view.ghost == NULL && shell.view.best > theirs);
}

TEST(each_day_has_three_rising_targets_and_a_result_names_its_medal) {
    open_shell(NULL);
    Setup day = setup_of("nibbles daily year=2027 month=3 day=1", 0);
    for (day.values[2] = 28; day.values[2] > 0; day.values[2]--) {
        const uint16_t *scores = medal_scores(&day);
        assert_true(scores[0] >= 5 && scores[0] < scores[1] && scores[1] < scores[2]);
    }
    uint16_t silver = shell.medals.scores[1];
    play_game("nibbles daily year=2027 month=3 day=1", 0);
    EXPECT_TEXT(shell.view.note.chars, ", silver ");
    finish_with(silver);
    EXPECT_LINE("Medal\tsilver");
    assert_int_equal(number_on("For gold"), shell.medals.scores[2]);
    EXPECT_LINE("twobit Nibbles daily 2027-03-01: score ");
    EXPECT_TEXT(all_lines(), ", silver, streak 1\n");
}

// ## The menus
static void open_title(const char *game, const char *mode) {
    open_shell(NULL);
    choose_line(game);
    set_line("Mode", mode);
}

TEST(one_adventure_has_two_worlds) {
    open_title("Nibbles", "adventure");
    EXPECT_LINE("Level 1\tPicnic");
    set_line("World", "2");
    EXPECT_LINE("Mode\tadventure");
    EXPECT_LINE("Level 1\tMeadow");
    choose_line("Level");
    set_line("World", "1");
    EXPECT_LINE("1 Picnic");
    shell_back();
    EXPECT_LINE("World\t1");
    assert_int_equal(shell.view.cursor, line_of("Level"));
}

TEST(the_title_says_who_has_each_seat) {
    open_title("Pong", "singles");
    EXPECT_LINE("You vs normal");
    set_line("Mode", "doubles");
    EXPECT_LINE("You & normal vs normal & normal");
    set_line("Mode", "ladder");
    EXPECT_LINE("You vs Snail");
}

TEST(width_and_height_show_only_for_a_size_of_ones_own) {
    open_title("Nibbles", "endless");
    choose_line("Options");
    assert_int_equal(line_of("Width"), -1);
    set_line("Size", "custom");
    EXPECT_TEXT(all_lines(), "Size\tcustom\nWidth\t30\nHeight\t25\n");
}

TEST(scores_open_on_the_mode_that_one_came_from_and_name_their_numbers) {
    open_shell("nibbles endless walls=on");
    finish_with(2);
    play_game("nibbles adventure level=1", 1);
    finish_with(UINT16_MAX);
    choose_line("Menu");
    choose_line("Scores");
    assert_int_equal(line_of("Endless"), 1);
    assert_int_equal(line_of("\tScore"), 2);
    shell_back();
    set_line("Mode", "duel");
    choose_line("Scores");
    EXPECT_TEXT(all_lines(), "None yet in duel\nAdventure, level 1: Picnic\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_waits_for_an_arrow_at_its_start_and_after_a_crash),
        cmocka_unit_test(the_first_arrow_is_the_first_move),
        cmocka_unit_test(restart_gives_up_a_level_and_keeps_any_other_game),
        cmocka_unit_test(a_person_who_is_out_can_skip_to_where_the_round_would_have_ended),
        cmocka_unit_test(a_result_gives_each_star_its_reason_and_the_score_as_a_sum),
        cmocka_unit_test(the_ghost_is_the_best_run_frame_for_frame),
        cmocka_unit_test(a_challenge_shows_the_friends_score_and_says_who_won),
        cmocka_unit_test(each_day_has_three_rising_targets_and_a_result_names_its_medal),
        cmocka_unit_test(one_adventure_has_two_worlds),
        cmocka_unit_test(the_title_says_who_has_each_seat),
        cmocka_unit_test(width_and_height_show_only_for_a_size_of_ones_own),
        cmocka_unit_test(scores_open_on_the_mode_that_one_came_from_and_name_their_numbers),
    };
    return cmocka_run_group_tests_name("finish", tests, NULL, NULL);
}
