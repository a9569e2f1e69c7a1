// The text formats, and the score file under crashes and crowds.
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "posix/messages.h"
#include "posix/replay_files.h"
#include "posix/storage.h"
#include "store/state.h"
#include "support/sandbox.h"
#include "support/setups.h"

static ReplayFile file;
static GameState state;
static ParseError error;
static char text[16 << 20];

static void assert_written_as_read(const char *path) {
    replay_write(replay_from(path, &state), &state, &WRITER_FOR(text));
    assert_string_equal(strchr(text, '\n'), strchr(contents(path, NULL), '\n'));
}

TEST(a_replay_is_written_as_it_was_read) {
    for_each_file(SAMPLE_REPLAYS, assert_written_as_read);
}

TEST(a_replay_of_version_2_keeps_its_seats_names_and_forfeit) {
    assert_written_as_read("tests/samples/forfeit-2.replay");
    const Replay *replay = replay_from("tests/samples/forfeit-2.replay", &state);
    assert_int_equal(setup_seats(&replay->setup), 4);
    assert_string_equal(replay->setup.names[3], "sh bot.sh # 1; \"best\"");
    assert_int_equal(replay->history[299].pads[3], PAD_DOWN);
    assert_int_equal(replay->forfeit_result, RESULT_P1);
}

TEST(a_growing_replays_text_is_that_of_the_whole) {
    static ReplayText growing;
    for (uint32_t seed = 0; seed < 2; seed++) {
        Setup setup = setup_of("pong classic", seed);
        replay_begin(&file.replay, &setup);
        for (uint32_t step = 0; step < 9000; step++) {
            if (step % 1000 == 0 || step % 4096 < 2) {
                replay_write(&file.replay, &state, &WRITER_FOR(text));
                assert_string_equal(replay_text_update(&growing, &file.replay).at, text);
            }
            replay_add(&file.replay, (uint8_t[MAX_SEATS]){step / (7 + seed) % 3 * PAD_UP});
        }
    }
}

TEST(a_replay_cut_anywhere_is_refused) {
    Slice whole = slice_of(contents("tests/samples/replays/own-level-nibbles-duel.replay", NULL));
    for (uint32_t length = 0; length < whole.length - 1; length++) {
        assert_false(replay_read(&file, &state, (Slice){whole.at, length}, &error));
    }
}

TEST(a_replay_of_ten_hours_loads) {
    Replay *replay = &file.replay;
    Setup setup = setup_of("pong classic", 0);
    replay_begin(replay, &setup);
    for (uint32_t step = 0; step < 10 * 3600 * 60; step++) {
        replay_add(replay, (uint8_t[MAX_SEATS]){step / 7 % 3 * PAD_UP});
    }
    replay_write(replay, &state, &WRITER_FOR(text));
    assert_true(replay_read(&file, &state, slice_of(text), &error));
    assert_int_equal(replay->steps, 2160000);
}

// ## Scores
static const Outcome win = {{"ABC", 7}, true, false};

// Each as a program that has just started.
static Table table_of(const char *words) {
    Table table;
    Setup setup = setup_of(words, 0);
    storage_port();
    store_read_table(&setup, &table);
    return table;
}

static bool add_to(const Setup *setup, const Outcome *outcome, const char *replay) {
    storage_port();
    store_lock(true);
    bool is_stored = scores_add_outcome(setup, outcome, slice_of(replay));
    store_lock(false);
    return is_stored;
}

static bool add(const char *words, const Outcome *outcome, const char *replay) {
    Setup setup = setup_of(words, 0);
    return add_to(&setup, outcome, replay);
}

TEST(settings_that_cannot_be_compared_have_tables_apart) {
    const char *games[] = {"pong modern",
                           "pong modern p2=hard",
                           "pong modern to=5",
                           "nibbles endless rules=1",
                           "nibbles endless rules=1 speed=6",
                           "nibbles endless rules=1 field=1",
                           "nibbles endless rules=1 field=2",
                           "nibbles classic"};
    for (size_t i = 0; i < COUNT(games); i++) {
        assert_int_equal(table_of(games[i]).count, 0);
        assert_true(add(games[i], &win, "replay"));
        assert_int_equal(table_of(games[i]).count, 1);
    }
}

TEST(a_replay_is_kept_for_as_long_as_its_score) {
    for (int points = 1; points <= 8; points++) {
        assert_true(add("pong modern", &(Outcome){{"ABC", points}, false, false},
                        (char[]){'0' + points, '\n', 0}));
    }
    assert_string_equal(run("sort " DATA "replays/*")->out, "4\n5\n6\n7\n8\n");
}

TEST(a_game_that_is_saved_again_keeps_one_score_and_one_replay) {
    assert_true(add("pong modern", &(Outcome){.score = {"OLD", 5}}, "other\n"));
    assert_true(add("pong modern", &(Outcome){.score = {"YOU", 3, 77}}, "so far\n"));
    assert_true(add("pong modern", &(Outcome){.score = {"ABC", 9, 77}, .stars = 2}, "whole\n"));
    assert_string_equal(
        run("twobit scores | tail -n +2; sort " DATA "replays/*")->out,
        "  2 of 3 stars\n  Longest rally\n  1. ABC     9\n  2. OLD     5\nother\nwhole\n");
    EXPECT_TEXT(contents(at_home(DATA "scores.txt"), NULL), "twobit scores 3\n");
}

TEST(every_table_is_listed_under_its_full_name_the_latest_first) {
    put_file(DATA "scores.txt", contents("tests/samples/scores-1.txt", NULL));
    const char *cases[][2] = {
        {"nibbles endless rules=1 field=4 walls=on",
         "Endless on Orchard, speed 5, walls, 40x34, length 5, apples 1 (rules 1)"},
        {"nibbles campaign rules=1 level=4", "Adventure world 2, level 4: Orchard (rules 1)"},
        {"nibbles classic", "Classic, length 5, apples 1"},
        {"pong doubles p3=easy", "Doubles, to 11, against normal, easy, normal"}};
    ListedTable listed;
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_true(add(cases[i][0], &win, "replay"));
        store_table_at(&(TableOrder){setup_of(cases[i][0], 0).game, NULL}, 0, &listed);
        assert_string_equal(listed.title, cases[i][1]);
    }
    assert_int_equal(store_table_count(games[0]), 2);
    store_table_at(&(TableOrder){games[0], games[0]->modes[0]}, 0, &listed);
    assert_string_equal(listed.title, "Singles, to 11, against normal");
    assert_int_equal(listed.table.scores[0].points, 14);
}

TEST(games_that_end_at_once_lose_no_score) {
    for (int child = 0; child < 4; child++) {
        if (start_child() == 0) {
            for (int game = 0; game < 25; game++) {
                add("pong modern", &win, "replay");
            }
            _exit(0);
        }
    }
    while (wait(NULL) > 0) {
    }
    assert_int_equal(table_of("pong modern").wins, 100);
}

TEST(a_kill_at_any_moment_loses_no_stored_score) {
    volatile int *stored =
        mmap(NULL, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    for (int round = 0; round < 60; round++) {
        int before = *stored = table_of("pong modern").wins;
        pid_t child = start_child();
        if (child == 0) {
            for (int game = 0; game < 60000; game++) {
                *stored += add("pong modern", &win, "replay");
            }
            _exit(0);
        }
        for (int tries = 0; *stored == before && tries < 100000; tries++) {
            usleep(50);
        }
        usleep(round * 53); // not a wait: it moves the kill through the save
        kill(child, SIGKILL);
        waitpid(child, NULL, 0);
        assert_in_range(table_of("pong modern").wins, *stored, *stored + 1);
    }
    assert_int_not_equal(run("ls " DATA "*damaged*")->status, 0);
}

TEST(a_save_keeps_every_comment_and_finds_a_table_however_it_is_spaced) {
    put_file(DATA "scores.txt",
             "; mine\r\ntwobit scores 1 # version\r\n"
             "table\tPong modern\tto=11  against=normal ; usual\r\n"
             "score AAA 9 00000000;best\r\n  # between\r\nscore BBB 5 00000000\r\n"
             "score BBB 4 00000000\r\nscore BBB 3 00000000\r\n"
             "score CCC 2 00000000 # luck\r\n; next\r\n"
             "table other\tgame\r\nend ; done\r\n");
    assert_true(add("pong modern", &win, "replay"));
    assert_string_equal(contents(at_home(DATA "scores.txt"), NULL),
                        "; mine\r\ntwobit scores 3 # version\r\n; next\r\ntable other\tgame\r\n"
                        "table\tPong modern\tto=11  against=normal ; usual\r\nrecord 1 0\r\n"
                        "score AAA 9 00000000;best\r\n  # between\r\nscore ABC 7 d0500bd2\r\n"
                        "score BBB 5 00000000\r\nscore BBB 4 00000000\r\nscore BBB 3 00000000\r\n"
                        " # luck\r\nend ; done\r\n");
}

TEST(a_comment_sign_in_the_name_of_a_level_stays_in_the_name_of_its_table) {
    Setup setup = setup_of("nibbles endless rules=1 field=1", 0);
    Level named = *setup.level;
    named.name = "Room #1; a/b";
    setup.level = &named;
    assert_true(add_to(&setup, &win, "replay"));
    run("sed -i '/^table/s/$/ ; note/' " DATA "scores.txt");
    assert_true(add_to(&setup, &win, "replay"));
    EXPECT_TEXT(run("twobit scores")->out, "Endless on Room #1; a/b, ");
    EXPECT_TEXT(run("twobit scores")->out, "won 2");
    assert_null(strstr(run("twobit scores")->out, "note"));
}

TEST(the_next_save_clears_the_drafts_of_a_killed_one) {
    put_file(DATA "scores.txt.1.new", "half");
    put_file(DATA "scores.txt.mine.new", "not a draft");
    run("mkdir " DATA "replays; echo half >" DATA "replays/0badf00d.replay.77.new");
    assert_true(add("pong modern", &win, "replay"));
    assert_string_equal(run("find . -name '*.new'")->out, "./" DATA "scores.txt.mine.new\n");
}

TEST(a_score_that_cannot_be_saved_leaves_no_replay_behind) {
    assert_true(add("pong modern", &win, "first\n"));
    run("chmod a-w " DATA "scores.txt");
    assert_false(add("pong modern", &win, "second\n"));
    assert_string_equal(run("cat " DATA "replays/*")->out, "first\n");
}

// Each line of a sample in turn is mangled, or lost with all that follows it.
TEST(one_bad_line_costs_no_more_than_that_line) {
    warnings_hold(); // there are many, and they go unprinted
    char *sample = strdup(contents("tests/samples/scores-2.txt", NULL));
    for (char *line = sample; *line != '\0'; line = strchr(line, '\n') + 1) {
        int before = (int)(line - sample);
        snprintf(text, sizeof text, "%.*s?\xff%s", before, sample, line + (*line != '\n'));
        put_file(DATA "scores.txt", text);
        for (int pass = 0; pass < 2; pass++) {
            bool is_its_stars = strncmp(line, "stars 3", 7) == 0;
            bool is_its_table = strncmp(line, "table nibbles adventure rules=2 level=1", 39) == 0;
            assert_int_equal(table_of("nibbles adventure level=1").stars,
                             is_its_stars || is_its_table ? 0 : 3);
            assert_int_equal(table_of("pong modern").stars, 0);
            assert_true(add("pong classic", &win, "replay"));
        }
        assert_int_equal(run("twobit scores")->status, 0);
        EXPECT_TEXT(contents(at_home(DATA "scores.txt"), NULL), "; unreadable: ??");

        snprintf(text, sizeof text, "%.*s", before + 3, sample);
        put_file(DATA "scores.txt", text);
        assert_true(add("pong classic", &win, "replay"));
        assert_int_equal(table_of("pong modern").wins, line > strstr(sample, "record") ? 3 : 0);
    }
    free(sample);
}

TEST(scores_of_version_3_keep_their_practice) {
    put_file(DATA "scores.txt", contents("tests/samples/scores-3.txt", NULL));
    assert_true(table_of("nibbles adventure level=5").is_practice);
    assert_int_equal(table_of("nibbles adventure level=5").stars, 2);
    assert_false(table_of("nibbles adventure level=1").is_practice);
}

TEST(scores_that_are_no_text_are_left_alone) {
    run("mkdir -p " DATA "; iconv -t utf-16 $ROOT/tests/samples/scores-2.txt | tee copy >" DATA
        "scores.txt");
    assert_false(add("pong modern", &win, "replay"));
    EXPECT_TEXT(run("twobit scores")->err, "save it as UTF-8");
    assert_int_equal(run("cmp copy " DATA "scores.txt")->status, 0);
}

TEST(scores_from_a_newer_version_are_left_alone) {
    put_file(DATA "scores.txt", "twobit scores 4\n");
    assert_false(add("pong modern", &win, "replay"));
    assert_string_equal(contents(at_home(DATA "scores.txt"), NULL), "twobit scores 4\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_is_written_as_it_was_read),
        cmocka_unit_test(a_replay_of_version_2_keeps_its_seats_names_and_forfeit),
        IN_SANDBOX(a_growing_replays_text_is_that_of_the_whole),
        cmocka_unit_test(a_replay_cut_anywhere_is_refused),
        cmocka_unit_test(a_replay_of_ten_hours_loads),
        IN_SANDBOX(settings_that_cannot_be_compared_have_tables_apart),
        IN_SANDBOX(a_replay_is_kept_for_as_long_as_its_score),
        IN_SANDBOX(a_game_that_is_saved_again_keeps_one_score_and_one_replay),
        IN_SANDBOX(every_table_is_listed_under_its_full_name_the_latest_first),
        IN_SANDBOX(games_that_end_at_once_lose_no_score),
        IN_SANDBOX(a_kill_at_any_moment_loses_no_stored_score),
        IN_SANDBOX(a_save_keeps_every_comment_and_finds_a_table_however_it_is_spaced),
        IN_SANDBOX(a_comment_sign_in_the_name_of_a_level_stays_in_the_name_of_its_table),
        IN_SANDBOX(the_next_save_clears_the_drafts_of_a_killed_one),
        IN_SANDBOX(a_score_that_cannot_be_saved_leaves_no_replay_behind),
        IN_SANDBOX(one_bad_line_costs_no_more_than_that_line),
        IN_SANDBOX(scores_of_version_3_keep_their_practice),
        IN_SANDBOX(scores_that_are_no_text_are_left_alone),
        IN_SANDBOX(scores_from_a_newer_version_are_left_alone),
    };
    return cmocka_run_group_tests_name("storage", tests, NULL, NULL);
}
