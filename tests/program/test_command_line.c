// The commands that need no terminal, and what the program refuses.
#include "support/sandbox.h"
#include "support/setups.h"

static void assert_trace_is_reproduced(const char *path) {
    const Setup *setup = &trace_from(path)->setup;
    char options[96] = "";
    if (setup->mode->option_count > 0) {
        snprintf(options, sizeof options, "--length %u --apples %u --seed %u", setup->values[0],
                 setup->values[1], setup->seed);
    }
    const Run *result = run("cut -d' ' -f2 \"$ROOT/%s\" | twobit trace %s %s | cmp - \"$ROOT/%s\"",
                            path, setup->game->name, options, path);
    EXPECT(result->status == 0, "%s%s", result->out, result->err);
}

TEST(trace_reproduces_every_recording) {
    for_each_file(TRACES, assert_trace_is_reproduced);
}

TEST(trace_reads_keys_as_people_save_them) {
    assert_string_equal(run("printf '\\357\\273\\277u\\r\\n\\n DA \\n-' | twobit trace pong")->out,
                        "1 u 62 65 83 80 0 0 0\n2 DA 62 65 82 80 0 0 0\n3 - 62 66 81 80 0 0 0\n");
    EXPECT_TEXT(run("yes L | twobit trace snake --length 9 --seed 1 | head -99")->out, "99 L 9 ");
}

TEST(bad_input_gets_one_line_with_its_cause) {
    const char *cases[][2] = {
        {"twobit pong --fast", "unknown flag --fast; the flags are"},
        {"twobit tetris", "must be pong or nibbles"},
        {"twobit nibbles --classic --length 0", "from 1 to 2399"},
        {"twobit nibbles --classic --apples 2400", "from 1 to 2399"},
        {"twobit nibbles --classic --speed 3", "--speed 3 does not go with"},
        {"twobit nibbles --size 5x6", "from 6x6 to 128x96"},
        {"twobit nibbles --size 6x6 --length 30 --apples 7", "do not fit"},
        {"twobit nibbles --level 13", "from 1 to 12"},
        {"twobit nibbles --level missing", "missing: No such file"},
        {"twobit nibbles --seed -1", "from 0 to 4294967295"},
        {"twobit pong --p2 wizard", "human, easy, normal, hard, expert, master or none"},
        {"twobit pong --p1 exec:", "must be exec:COMMAND, human"},
        {"twobit pong --p1 program", "must be exec:COMMAND, human"},
        {"twobit nibbles --rules 3", "--rules must be from 1 to 2"},
        {"twobit nibbles --rules 1 --power-ups", "version 1 of endless mode has no option"},
        {"twobit nibbles --daily 2026-02-30", "no such day"},
        {"twobit nibbles --daily 1/3/2026", "YYYY-MM-DD"},
        {"twobit continue", "no game to continue"},
        {"twobit pong --to", "needs a value"},
        {"twobit pong", "must be a terminal"},
        {"twobit pong --record no/such/folder", "cannot record"},
        {"twobit pong --record /dev/full", "cannot record to /dev/full: No space left"},
        {"twobit pong --record .", "Is a directory"},
        {"touch kept; chmod a-w kept; twobit pong --record kept", "Permission denied"},
        {"ln -s no/such/folder link; twobit pong --record link", "No such file"},
        {"twobit pong --to x████████████████", "not \"x█████████████\"\n"},
        {"printf '\\211PNG\\r\\n\\0' >a; twobit replay --check a", "a PNG picture"},
        {"printf '\\377\\376t\\0' >a; twobit replay --check a", "UTF-16"},
        {"echo X | twobit trace pong", "line 1: unknown key word \"X\""},
        {"echo UD | twobit trace nibbles", "one of - U D L R"},
        {"twobit simulate pong --p1 human", "computer players"},
        {"twobit replay --check /dev/zero", "larger than the limit"},
        {"twobit level /dev/zero", "larger than the limit"},
        {"twobit level \"$(printf 'a\\033[2J')\"", "a?[2J"},
        {"twobit join localhost --code a/b", "--code"},
        {"twobit serve --prot 3", "the flags are --help --version --trust-proxy"},
        {"twobit host pong --classic", "for one player"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_refused(cases[i][0], cases[i][1]);
    }
}

TEST(help_and_version_work) {
    EXPECT_TEXT(run("twobit --help")->out, "--speed          a number from 1 to 9, or rising");
    const char *for_serve = run("twobit serve --help")->out;
    EXPECT_TEXT(for_serve, "--ssh-port N");
    EXPECT_TEXT(for_serve, "where to listen");
    assert_true(strstr(for_serve, "--seed") == NULL && strstr(for_serve, "twobit join") == NULL);
    assert_string_equal(run("twobit --version")->out, "twobit " TWOBIT_VERSION "\n");
}

TEST(simulate_plays_game_i_on_seed_s_plus_i) {
    char third[64];
    const Run *result = run("twobit simulate pong --p1 expert --p2 easy --to 3 --games 3 --seed 7");
    assert_string_equal(result->err, "");
    EXPECT_TEXT(result->out, "seed,result,steps,score1,score2\n7,p1,");
    snprintf(third, sizeof third, "%s", strstr(result->out, "\n9,p1,"));
    EXPECT_TEXT(run("twobit simulate pong --p1 expert --p2 easy --to 3 --seed 9")->out, third);
    EXPECT_TEXT(run("twobit simulate nibbles --p1 easy --walls --seed 1")->out, "\n1,lost,");
    EXPECT_TEXT(run("twobit simulate snake --p1 hard --p2 easy --seed 1")->out, "\n1,p1,");
    EXPECT_TEXT(run("twobit simulate nibbles --p1 expert --level 12 --seed 1")->out, "\n1,won,");
}

// A lone snake's and Pong's players have not changed since.
TEST(rules_1_gives_what_the_first_release_printed) {
    const char *cases[][2] = {
        {"pong --to 3 --seed 4 --games=2", "4,p2,3052,1,3\n5,p1,3659,3,2\n"},
        {"nibbles --seed 1 --p2 none --walls --size 10x10", "1,lost,236,43,0\n"},
        {"nibbles --seed 1 --size 10x10 --width 30", "1,lost,727,122,0\n"},
        {"nibbles --seed 1 --level 4", "1,won,4604,236,0\n"},
        {"nibbles --seed 1 --level 4 --speed 3", "1,lost,702,67,0\n"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_string_equal(run("twobit simulate %s --rules 1 | tail -n +2", cases[i][0])->out,
                            cases[i][1]);
    }
}

TEST(flags_choose_the_mode_and_the_rules_are_the_newest) {
    const char *cases[][3] = {
        {"nibbles --walls", "mode endless rules 2", "width=20 height=17"},
        {"nibbles --size 20x17", "mode endless rules 2", "speed=4"},
        {"nibbles --rules 1", "mode endless rules 1", "width=40 height=34"},
        {"nibbles --size Medium", "mode endless rules 2", "width=40 height=34"},
        {"nibbles --speed rising", "mode endless rules 2", "speed=rising"},
        {"nibbles --power-ups --p2 easy", "mode duel rules 3", "power-ups=on"},
        {"nibbles --p3 easy", "mode duel rules 3", "players normal normal easy seed"},
        {"nibbles --level orchard", "mode endless rules 2", "name = Orchard"},
        {"nibbles --level 12", "mode campaign rules 2", "level=12"},
        {"nibbles --level $ROOT/tests/samples/level-2.nsnake", "mode adventure", "format = 2"},
        {"nibbles --level $ROOT/assets/nibbles/levels", "mode adventure", "level=1"},
        {"--daily 2026-03-01", "mode daily", "year=2026 month=3 day=1"},
        {"pong --to 1 --p4 hard", "mode doubles", "players normal normal normal hard"},
        {"pong --level 2", "mode ladder", "level=2"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Run *result =
            run("twobit simulate %s --p1 normal --seed 1 --record game >/dev/null &&"
                "twobit replay --check game && head -n 12 game | xargs",
                cases[i][0]);
        assert_string_equal(result->err, "");
        EXPECT_TEXT(result->out, cases[i][1]);
        EXPECT_TEXT(result->out, cases[i][2]);
    }
}

TEST(simulate_prints_more_scores_only_when_there_are_more) {
    assert_string_equal(
        run("twobit simulate nibbles --p3 easy --p4 easy --seed 1 | head -n 1")->out,
        "seed,result,steps,score1,score2,score3,score4\n");
    assert_string_equal(run("twobit simulate pong --p3 easy --to 1 --seed 1 | head -n 1")->out,
                        "seed,result,steps,score1,score2\n");
}

TEST(the_daily_game_depends_on_its_date_alone) {
    const char *command = "twobit simulate nibbles --p1 easy --daily";
    assert_string_equal(run("{ %s 2026-03-01 --seed 1 --games 2; %s=2026-03-01 --seed 2; "
                            "%s 2026-03-02; } | grep -v seed | uniq -c | awk '{ print $1 }'",
                            command, command, command)
                            ->out,
                        "3\n1\n");
}

TEST(simulate_records_every_game_into_a_folder) {
    run("mkdir games; twobit simulate pong --to 1 --games 2 --seed 5 --record games");
    assert_string_equal(run("ls games; head -n 1 games/6.replay")->out,
                        "5.replay\n6.replay\ntwobit replay 2\n");
}

static void assert_checks_as_it_always_has(const char *path) {
    const Run *result =
        run("f=\"$ROOT/%s\"; twobit replay --check \"$f\" | cmp - \"${f%%.*}.txt\" &&"
            "{ printf '\\357\\273\\277'; sed 's/$/\\r/' \"$f\" | tr a-z A-Z; } >copy &&"
            "twobit replay --check copy | cmp - \"${f%%.*}.txt\"",
            path);
    EXPECT(result->status == 0, "%s: %s%s", path, result->out, result->err);
}

TEST(kept_replays_check_as_they_always_have) {
    for_each_file(SAMPLE_REPLAYS, assert_checks_as_it_always_has);
}

TEST(a_damaged_cut_or_newer_replay_gets_its_cause) {
    const char *cases[][2] = {
        {"sed 's/^seed .*/seed 12/'", "damaged"},
        {"sed 's/^check 4096 .*/check 4096 00000000/'", "checksum at step 4096"},
        {"head -n 12", "cut short"},
        {"head -c 500", "cut"},
        {"sed 's/^twobit replay 1/twobit replay 3/'", "newer twobit"},
        {"sed 's/^rules 1/rules 2/'", "newer twobit"},
        {"sed 's/^pads/pads 4000000000U/'", "longer than the limit"},
        {"head -c 0", "empty"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        run("%s \"$ROOT/tests/samples/replays/pong-modern.replay\" >bad", cases[i][0]);
        assert_refused("twobit replay --check bad", cases[i][1]);
        assert_int_equal(run("twobit replay --check bad")->status, 1);
    }
}

TEST(scores_of_version_1_open_whole) {
    assert_string_equal(run("twobit scores")->out, "No scores yet.\n");
    put_file(DATA "scores.txt", contents("tests/samples/scores-1.txt", NULL));
    assert_string_equal(run("twobit scores")->out,
                        "Pong: Singles, to 11, against normal\n  won 3, lost 2\n  Longest rally\n"
                        "  1. ABC    14\n  2. Z--     9\n\n"
                        "Nibbles: Classic, length 5, apples 1\n  Score\n  1. YOU    31\n");
}

TEST(looking_at_damaged_scores_changes_nothing) {
    put_file(DATA "scores.txt", "twobit scores 1\ntable pong\nscore A");
    assert_refused("twobit scores", "scores.txt:3: ");
    assert_string_equal(run("ls " DATA)->out, "scores.txt\n");
}

TEST(output_that_cannot_be_written_ends_the_command_with_status_1) {
    const char *commands[] = {
        "twobit --help",
        "twobit --version",
        "twobit scores",
        "yes U | twobit trace pong",
        "twobit simulate pong --games 4000000000",
        "twobit level $ROOT/tests/samples/level-1.nsnake",
        "twobit replay --check $ROOT/tests/samples/replays/pong-modern.replay"};
    for (size_t i = 0; i < COUNT(commands); i++) {
        const Run *result = run("%s >/dev/full", commands[i]);
        assert_int_equal(result->status, 1);
        EXPECT_TEXT(result->err, "cannot write to standard output: No space left");
    }
}

TEST(a_comment_may_follow_any_line_of_a_replay) {
    run("sed 's/$/ # mine/; 2s/ #/;/' $ROOT/tests/samples/replays/pong-modern.replay >noted");
    assert_string_equal(run("twobit replay --check noted")->out, "pong p1 4772 5 0 10aa8de5\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(trace_reproduces_every_recording),
        IN_SANDBOX(trace_reads_keys_as_people_save_them),
        IN_SANDBOX(bad_input_gets_one_line_with_its_cause),
        IN_SANDBOX(help_and_version_work),
        IN_SANDBOX(simulate_plays_game_i_on_seed_s_plus_i),
        IN_SANDBOX(rules_1_gives_what_the_first_release_printed),
        IN_SANDBOX(flags_choose_the_mode_and_the_rules_are_the_newest),
        IN_SANDBOX(simulate_prints_more_scores_only_when_there_are_more),
        IN_SANDBOX(the_daily_game_depends_on_its_date_alone),
        IN_SANDBOX(simulate_records_every_game_into_a_folder),
        IN_SANDBOX(kept_replays_check_as_they_always_have),
        IN_SANDBOX(a_damaged_cut_or_newer_replay_gets_its_cause),
        IN_SANDBOX(scores_of_version_1_open_whole),
        IN_SANDBOX(looking_at_damaged_scores_changes_nothing),
        IN_SANDBOX(output_that_cannot_be_written_ends_the_command_with_status_1),
        IN_SANDBOX(a_comment_may_follow_any_line_of_a_replay),
    };
    return cmocka_run_group_tests_name("program: command line", tests, NULL, NULL);
}
