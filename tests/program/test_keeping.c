// Scores, settings, levels and replays, as a player meets them.
#include <unistd.h>

#include "support/menus.h"
#include "support/setups.h"

static const Kind plain = {80, 24, false, false};

TEST(initials_are_only_letters_and_the_score_can_be_watched) {
    Terminal *terminal = twobit("nibbles --size 6x6 --walls --speed 9 --length 1 --apples 35");
    await_words(terminal, "Your initials");
    type(terminal, "qpx\177w\r");
    choose(terminal, "Scores");
    await_words(terminal, "1. QPW");
    type(terminal, "\r");
    await_words(terminal, "step 3 of 3, the end (lost)");
    type(terminal, "q");
    await_exit(terminal);
    EXPECT_TEXT(run("twobit scores")->out, "1. QPW     2");
    EXPECT_TEXT(contents(at_home(SETTINGS), NULL), "initials = QPW");
    assert_null(strchr(terminal->output, '\a'));
}

TEST(quitting_half_way_keeps_the_score_and_the_recording) {
    Terminal *terminal = twobit("nibbles --classic --length 40 --seed 3 --record game");
    await_words(terminal, "▀▀");
    type(terminal, "\003");
    await_exit(terminal);
    EXPECT_TEXT(run("twobit scores")->out,
                "Nibbles: Classic, length 40, apples 1\n  Score\n  1. YOU    40");
    EXPECT_TEXT(run("twobit replay --check game")->out, "nibbles unfinished ");
    terminal = twobit("");
    choose(terminal, "Pong");
    choose(terminal, "Last replay");
    await_words(terminal, "Score 40");
}

TEST(a_game_that_never_began_replaces_no_replay) {
    Terminal *terminal = twobit("nibbles --walls --size 6x6 --length 2 --seed 1 --record game");
    await_words(terminal, "Play again");
    type(terminal, "\rq");
    assert_int_equal(await_exit(terminal), 0);
    EXPECT_TEXT(run("twobit replay --check game")->out, "nibbles lost");
    assert_int_equal(run("cmp game " DATA "replays/last.replay")->status, 0);

    terminal = twobit("replay game");
    await_words(terminal, "Replay");
    type(terminal, "\033");
    await_words(terminal, "endless");
}

TEST(recording_keeps_each_game_and_overwrites_only_a_replay) {
    put_file("notes.txt", "my notes\n");
    assert_refused("twobit pong --record notes.txt", "not a replay");
    assert_refused("twobit simulate pong --record notes.txt", "not a replay");
    run("cp $ROOT/tests/samples/replays/pong-classic.replay old.replay; cp old.replay "
        "old-2.replay");
    Terminal *terminal = twobit("pong --record old.replay");
    await_changes(terminal, 1);
    type(terminal, "q");
    await_exit(terminal);
    assert_int_equal(run("cmp old.replay old-2.replay")->status, 0);

    terminal = twobit("nibbles --walls --size 6x6 --length 2 --seed 1 --record old.replay");
    choose(terminal, "Play again");
    await_gone(terminal, "Play again");
    await_words(terminal, "Play again");
    assert_string_equal(run("for f in old.replay old-2.replay old-3.replay; do twobit replay "
                            "--check $f | cut -c1-4; done")
                            ->out,
                        "nibb\npong\nnibb\n");
}

TEST(a_row_that_the_level_overrules_cannot_be_changed) {
    run("mkdir -p " DATA "levels && cp $ROOT/tests/samples/level-1.nsnake " DATA "levels");
    put_file(SETTINGS, "[nibbles.endless]\nfield = Two rooms\n");
    Terminal *terminal = twobit("");
    choose(terminal, "Nibbles");
    choose(terminal, "Options");
    point_at(terminal, "Walls");
    type(terminal, "dsd9q"); // and then Width
    assert_int_equal(await_exit(terminal), 0);
    const char *settings = contents(at_home(SETTINGS), NULL);
    EXPECT_TEXT(settings, "walls = on");
    assert_null(strstr(settings, "width"));
}

TEST(a_long_warning_takes_two_rows) {
    put_file(DATA "levels/bad.nsnake", "this line is no part of any level\n");
    Terminal *terminal = twobit("");
    choose(terminal, "Nibbles");
    choose(terminal, "Options");
    point_at(terminal, "Field");
    type(terminal, "a");
    await_words(terminal, "bad.nsnake:1");
    await_words(terminal, "this line is no part");
}

TEST(a_replay_pauses_steps_and_seeks_both_ways) {
    Terminal *terminal = twobit("replay $ROOT/tests/samples/replays/pong-classic.replay");
    await_words(terminal, "of 1500, speed 1x");
    type(terminal, "\033[D\033[Dp");
    await_words(terminal, "step 0 of 1500, paused");
    type(terminal, "\033[C\033[C\033[C");
    await_words(terminal, "step 3 of");
    type(terminal, "\033[D");
    await_words(terminal, "step 2 of");
    type(terminal, "p\033[A\033[A");
    await_words(terminal, "speed 4x");
    type(terminal, "\033[C\033[C\033[C\033[C\033[C");
    await_words(terminal, "step 1500 of 1500, the end");
}

TEST(a_replay_jumps_from_round_to_round_and_names_each_crash) {
    Terminal *terminal = twobit("replay $ROOT/tests/samples/replays/nibbles-duel-power-ups.replay");
    await_words(terminal, "b/n round");
    type(terminal, "pn");
    await_words(terminal, "step 586 of 1766, paused. Round 1: P1 hit P2's body");
    type(terminal, "n");
    await_words(terminal, "step 1122 of 1766, paused. Round 2: P1 hit itself");
    type(terminal, "\033[D");
    await_words(terminal, "step 1121 of 1766, paused. Round 2");
    await_gone(terminal, "itself");
    type(terminal, "b");
    await_words(terminal, "step 586 of");
    type(terminal, "b");
    await_words(terminal, "step 0 of");
    type(terminal, "nnnn");
    await_words(terminal, "the end (p2). Round 3: P1 hit itself");
}

TEST(the_menu_saves_settings_and_leaves_the_rest_of_the_file_alone) {
    put_file(SETTINGS, contents("tests/samples/settings-1.ini", NULL));
    Terminal *terminal = twobit("--no-mouse");
    await_words(terminal, "x quit");
    choose(terminal, "Nibbles");
    await_words(terminal, "Mode ‹ duel ›");
    choose(terminal, "Options");
    await_words(terminal, "Player 2 ‹ hard ›");
    point_at(terminal, "Speed");
    await_words(terminal, "‹ 7 ›");
    type(terminal, "\033[Cx");
    await_exit(terminal);
    assert_string_equal(
        run("diff $ROOT/tests/samples/settings-1.ini " SETTINGS " | tail -n +2")->out,
        "< speed = 7 ; brisk\n---\n> speed = 8 ; brisk\n");
}

TEST(flags_override_settings_for_one_run) {
    put_file(SETTINGS, "[nibbles.endless]\nlength = 9\napples = 3\n");
    Terminal *terminal = twobit("nibbles --length 7");
    await_words(terminal, "Length 7");
    assert_int_equal(quit_for_replay(terminal, NULL)->setup.values[5], 3);
    assert_null(strchr(contents(at_home(SETTINGS), NULL), '7'));
}

TEST(a_new_user_has_every_level_and_then_their_own_and_the_choice_is_remembered) {
    put_file(DATA "levels/mine.nsnake", "name = A\033[2Jb\nsize = 9x9\nstart\n\n  @\nend\n");
    Terminal *terminal = twobit("");
    choose(terminal, "Nibbles");
    choose(terminal, "Options");
    point_at(terminal, "Field");
    for (int i = 0; i < games[1]->level_count; i++) {
        type(terminal, "\033[C");
        await_words(terminal, games[1]->levels[i].name);
    }
    type(terminal, "\033[C");
    await_words(terminal, "‹ A?[2Jb ›");
    type(terminal, "q");
    await_exit(terminal);
    EXPECT_TEXT(contents(at_home(SETTINGS), NULL), "field = A?[2Jb\n");
    terminal = twobit("nibbles");
    await_words(terminal, "Score");
    assert_string_equal(quit_for_replay(terminal, NULL)->setup.level->name, "A?[2Jb");
}

TEST(a_damaged_score_file_is_reported_and_keeps_what_can_be_read) {
    put_file(DATA "scores.txt", "twobit scores 1\ntable pong\nscore OLD 9 0\nscore A");
    Terminal *terminal = twobit("nibbles --classic");
    await_words(terminal, "Score 5");
    quit_for_replay(terminal, NULL);
    await_words(terminal, "some scores cannot be read");
    EXPECT_TEXT(contents(at_home(DATA "scores.txt"), NULL), "\n; unreadable: score A\n");
    EXPECT_TEXT(run("twobit scores")->out, "1. OLD     9");
    EXPECT_TEXT(run("twobit scores")->out, "1. YOU     5");
}

TEST(a_bad_line_in_the_settings_is_named_and_the_rest_hold) {
    const char *text = "[nibbles.endless]\nspeed = 10\nlength = 9 # long\n";
    put_file(SETTINGS, text);
    Terminal *terminal = twobit("nibbles");
    await_words(terminal, "Length 9");
    await_words(terminal, "settings.ini:2: speed must be a number from 1 to 9");
    type(terminal, "q");
    assert_int_equal(await_exit(terminal), 0);
    assert_string_equal(contents(at_home(SETTINGS), NULL), text);
}

TEST(a_recording_that_fails_after_the_game_gives_status_1) {
    run("mkdir gone");
    Terminal *terminal = twobit("nibbles --classic --record gone/game");
    await_words(terminal, "Score 5");
    assert_int_equal(run("rmdir gone")->status, 0);
    type(terminal, "q");
    assert_int_equal(await_exit(terminal), 1);
    await_words(terminal, "cannot record");
}

TEST(with_a_read_only_home_it_plays_and_says_so) {
    run("cp $ROOT/" BUILD "/twobit . && chmod 555 .");
    char command[256];
    snprintf(command, sizeof command,
             "exec %s ./twobit snake --size 6x6 --walls --length 1 --apples 35",
             getuid() == 0 ? "setpriv --reuid 65534" : ""); // nothing is read-only to root
    Terminal *terminal = terminal_of_kind(plain, command);
    await_words(terminal, "Your initials");
    type(terminal, "\r");
    await_words(terminal, "Cannot save scores");
    await_words(terminal, "Permission denied");
}

TEST(a_full_disk_loses_no_stored_score) {
    put_file(DATA "scores.txt", contents("tests/samples/scores-1.txt", NULL));
    Terminal *terminal = terminal_of_kind(plain, "ulimit -f 0; exec twobit nibbles --classic");
    await_words(terminal, "Score 5");
    type(terminal, "q");
    assert_int_equal(await_exit(terminal), 0);
    await_words(terminal, "cannot save scores");
    assert_int_equal(run("cmp $ROOT/tests/samples/scores-1.txt " DATA "scores.txt")->status, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_TERMINAL(initials_are_only_letters_and_the_score_can_be_watched),
        IN_TERMINAL(quitting_half_way_keeps_the_score_and_the_recording),
        IN_TERMINAL(a_game_that_never_began_replaces_no_replay),
        IN_TERMINAL(recording_keeps_each_game_and_overwrites_only_a_replay),
        IN_TERMINAL(a_row_that_the_level_overrules_cannot_be_changed),
        IN_TERMINAL(a_long_warning_takes_two_rows),
        IN_TERMINAL(a_replay_pauses_steps_and_seeks_both_ways),
        IN_TERMINAL(a_replay_jumps_from_round_to_round_and_names_each_crash),
        IN_TERMINAL(the_menu_saves_settings_and_leaves_the_rest_of_the_file_alone),
        IN_TERMINAL(flags_override_settings_for_one_run),
        IN_TERMINAL(a_new_user_has_every_level_and_then_their_own_and_the_choice_is_remembered),
        IN_TERMINAL(a_damaged_score_file_is_reported_and_keeps_what_can_be_read),
        IN_TERMINAL(a_bad_line_in_the_settings_is_named_and_the_rest_hold),
        IN_TERMINAL(a_recording_that_fails_after_the_game_gives_status_1),
        IN_TERMINAL(with_a_read_only_home_it_plays_and_says_so),
        IN_TERMINAL(a_full_disk_loses_no_stored_score),
    };
    return cmocka_run_group_tests_name("program: keeping", tests, NULL, NULL);
}
