// The shell's frames, menus and initials.
#include "support/testing.h"

#include "support/memory_port.h"

static const char *const lone_crash =
    "nibbles endless rules=1 walls=on size=6x6 length=1 apples=34";

TEST(changes_add_up_to_a_full_repaint_in_every_mode) {
    const char *games[] = {
        "pong modern to=2 p1=easy",
        "pong doubles to=2 p1=easy",
        "pong ladder level=3 p1=hard",
        "pong ladder level=8 p1=hard",
        "pong classic",
        "nibbles classic apples=300",
        "nibbles endless rules=1 p1=hard speed=9 width=9 height=7 apples=4",
        "nibbles endless rules=2 p1=hard speed=9 size=12x9 apples=4",
        "nibbles campaign rules=1 p1=hard level=11",
        "nibbles adventure p1=hard level=12",
        "nibbles duel rules=1 p1=hard p2=hard speed=9 width=12 height=9 length=4",
        "nibbles duel p1=hard p2=hard p3=hard p4=hard speed=9 size=14x12 length=3",
    };
    for (size_t i = 0; i < COUNT(games); i++) {
        open_shell(games[i]);
        int steps = 0;
        for (int count = 0; count < 6000; count++) {
            bool is_start = count % 997 == 500 || count % 997 == 520;
            run_frame(is_start ? PAD_START : count % 90 ? 0 : 1 << count / 90 % 3, 0);
            steps += shell_match() != NULL && shell_match()->motion == MOTION_STEPPED;
        }
        assert_true(steps > 10);
    }
}

TEST(no_run_of_buttons_breaks_it_and_quiet_frames_are_quiet) {
    unsigned seed = 1;
    open_shell(NULL);
    for (int press = 0; press < 8000; press++) {
        int choice = rand_r(&seed) % 100;
        if (choice == 0) {
            shell_back();
        } else if (choice == 1) {
            shell_pause();
        }
        run_frame(choice < 85 ? 1 << choice % 8 : 0,
                  choice < 85 ? 0 : "0123456789abc-\b"[choice - 85]);
        int quiet = shell_quiet_frames();
        for (int count = rand_r(&seed) % 80 ? 1 : 1000; count > 0; count--) {
            run_frame(0, 0);
            assert_true(quiet-- <= 0 || shell.view.changed == 0);
        }
    }
    assert_true(memory_count("scores.") > 0);
}

TEST(play_resumes_from_a_pause_after_a_countdown) {
    open_shell("pong classic");
    run_frames(60);
    uint8_t x = shell.view.sprites[2].x;
    run_frame(PAD_START, 0);
    assert_int_equal(shell.view.activity, ACTIVITY_MENU);
    run_frame(PAD_START, 0);
    assert_int_equal(shell.view.activity, ACTIVITY_PLAYING);
    for (int count = 1; count < 3 * FRAMES_A_COUNT; count++) {
        assert_int_equal(shell.view.count, 3 - count / FRAMES_A_COUNT);
        run_frame(0, 0);
    }
    assert_int_equal(shell.view.sprites[2].x, x);
    run_frame(0, 0);
    assert_int_equal(shell.view.sprites[2].x, x - 1);
}

TEST(an_idle_title_starts_a_demo_that_leaves_nothing_behind) {
    open_shell(NULL);
    run_frames(1500);
    assert_int_equal(shell.view.activity, ACTIVITY_DEMO);
    run_frame(PAD_A, 0);
    assert_int_equal(shell.view.scene, SCENE_HOME);
    choose_line("Pong");
    assert_int_equal(line_of("Continue"), -1);
    assert_int_equal(memory_count("scores."), 0);
}

TEST(a_draw_has_a_sound_of_its_own) {
    open_shell("nibbles duel rules=1 p2=human size=7x6 length=1 apples=1 speed=9");
    run_until_menu();
    EXPECT_LINE("A draw");
    assert_int_equal(shell.view.sound, SOUND_DRAW);
}

TEST(a_typed_number_ends_after_a_second_and_backspace_corrects_it) {
    open_shell(NULL);
    choose_line("Pong");
    shell_point_at(line_of("Play to"));
    run_frame(0, '5');
    run_frames(61);
    run_frame(0, '7');
    EXPECT_LINE("Play to\t7");
    run_frame(0, '3');
    EXPECT_LINE("Play to\t73");
    run_frame(0, '\b');
    run_frame(0, '1');
    EXPECT_LINE("Play to\t71");
    run_frame(PAD_A, 0);
    EXPECT_LINE("Play to\t71");
    assert_int_equal(shell.view.cursor, line_of("Options"));
}

TEST(the_menus_seat_four_and_name_the_sizes) {
    open_shell(NULL);
    choose_line("Nibbles");
    EXPECT_LINE("Size\tsmall");
    set_line("Size", "medium");
    choose_line("Options");
    EXPECT_LINE("Size\tmedium");
    set_line("Size", "custom");
    set_line("Width", "40");
    set_line("Height", "20");
    choose_line("Back");
    set_line("Mode", "duel");
    set_line("Players", "4");
    choose_line("Options");
    set_line("Player 3", "human");
    set_line("Player 4", "expert");
    run_frame(PAD_START, 0);
    assert_int_equal(shell.view.people, 0x05);
    assert_int_equal(shell_match()->setup.players[3], PLAYER_EXPERT);
    assert_int_equal(shell.view.mode->rules_version, 3);
}

TEST(a_key_held_through_a_crash_types_nothing_and_initials_can_be_corrected) {
    open_shell(lone_crash);
    for (int count = 0; count < 400; count++) {
        run_frame(0, count % 2 ? 'd' : 0);
    }
    assert_int_equal(shell.view.activity, ACTIVITY_TYPING);
    EXPECT_LINE("YOU");
    run_frames(12);
    for (const char *key = "dxy\b\bab"; *key != '\0'; key++) {
        run_frame(0, *key);
    }
    EXPECT_LINE("DAB");
    EXPECT_TEXT(memory_text(SHARED_SCORES), "score DAB");
    run_frame(PAD_LEFT, 0);
    run_frame(0, 'u');
    run_frame(PAD_A, 0);
    EXPECT_LINE("Play again");
    assert_int_equal(latest_table(games[1]).count, 1);
    assert_string_equal(latest_table(games[1]).scores[0].initials, "DUB");
}

TEST(a_button_held_through_a_crash_chooses_nothing) {
    open_shell(lone_crash);
    for (int count = 0; count < 400; count++) {
        run_frame(count % 2 ? PAD_A : 0, 0);
    }
    EXPECT_LINE("Your initials");
}

TEST(a_table_keeps_the_best_five_and_the_earlier_of_equals) {
    Table table = {0};
    const uint16_t points[] = {3, 9, 0, 5, 9, 1, 7, 3};
    for (size_t i = 0; i < COUNT(points); i++) {
        table_add(&table, &(Outcome){.score = {{'A' + i}, points[i], i + 1}, .won = i % 2});
    }
    for (int rank = 0; rank < TABLE_ROWS; rank++) {
        assert_int_equal(table.scores[rank].initials[0], "BEGDA"[rank]);
    }
    assert_int_equal(table.wins, 4);

    // Game 4 goes on, and then comes back from an older save.
    table_add(&table, &(Outcome){.score = {"D", 20, 4}});
    table_add(&table, &(Outcome){.score = {"D", 8, 4}});
    for (int rank = 0; rank < TABLE_ROWS; rank++) {
        assert_int_equal(table.scores[rank].initials[0], "DBEGA"[rank]);
    }
    assert_int_equal(table.scores[0].points, 20);
}

TEST(text_is_cut_between_characters_and_numbers_are_right) {
    Text text;
    text_set(&text, "");
    for (int length = 1; length < TEXT_CAPACITY; length++) {
        text_add_char(&text, 'a');
    }
    text_add(&text, "é");
    assert_int_equal(text.length, TEXT_CAPACITY - 1);
    for (uint32_t number = 0; number <= UINT16_MAX; number++) {
        text_set(&text, "");
        text_add_number(&text, number);
        assert_int_equal(strtol(text.chars, NULL, 10), number);
        assert_true(text.chars[0] != '0' || number == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_add_up_to_a_full_repaint_in_every_mode),
        cmocka_unit_test(no_run_of_buttons_breaks_it_and_quiet_frames_are_quiet),
        cmocka_unit_test(play_resumes_from_a_pause_after_a_countdown),
        cmocka_unit_test(an_idle_title_starts_a_demo_that_leaves_nothing_behind),
        cmocka_unit_test(a_draw_has_a_sound_of_its_own),
        cmocka_unit_test(a_typed_number_ends_after_a_second_and_backspace_corrects_it),
        cmocka_unit_test(the_menus_seat_four_and_name_the_sizes),
        cmocka_unit_test(a_key_held_through_a_crash_types_nothing_and_initials_can_be_corrected),
        cmocka_unit_test(a_button_held_through_a_crash_chooses_nothing),
        cmocka_unit_test(a_table_keeps_the_best_five_and_the_earlier_of_equals),
        cmocka_unit_test(text_is_cut_between_characters_and_numbers_are_right),
    };
    return cmocka_run_group_tests_name("shell", tests, NULL, NULL);
}
