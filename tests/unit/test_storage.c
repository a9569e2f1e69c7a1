// The text formats, and the score file under crashes and crowds.
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/score_file.h"
#include "support/sandbox.h"
#include "support/setups.h"

static LevelFile level;
static Fault fault;
static char text[16 << 20];

static bool read_level(const char *source) {
    return level_read(&level, slice_of(source), slice_of("file"), &fault);
}

TEST(a_level_reads_alike_however_it_was_saved) {
    const char *forms[] = {
        "name = A b\nstart\n\n  @    #\n\n   #\n\n\nend\n",
        "\xEF\xBB\xBF; hi\r\n\r\nNAME=A b \r\n START \r\n\r\n  @    #   \r\n \r\n   "
        "#\r\n\r\n\r\nEnd",
        "start\r\r  @    #\r\r   #\rend\r# comment\rauthor = x\rsize = 8 X 6\rname = A b\r"};
    uint32_t sum = 0;
    for (size_t i = 0; i < COUNT(forms); i++) {
        EXPECT(read_level(forms[i]), "%s", fault.cause);
        assert_string_equal(level.name, "A b");
        assert_true(level.level.columns == 8 && level.level.rows == 6 && level.walls == 2);
        assert_true(level.level.start_x[0] == 2 && level.level.start_y[0] == 1);
        assert_true(i == 0 || level_checksum(&level.level) == sum);
        sum = level_checksum(&level.level);
    }
}

TEST(a_faulty_level_gets_its_line_and_cause) {
    const struct {
        const char *text, *cause;
        uint32_t line;
    } cases[] = {{"name = x\n", "no grid", 1},
                 {"start\n@\n", "no line \"end\"", 2},
                 {"start\n######\nend\n", "no '@'", 3},
                 {"start\n@ @\nend\n", "too many", 2},
                 {"start\n\t@\nend\n", "a tab", 2},
                 {"start\n@\nend\n", "least is 6x6", 3},
                 {"size = 200x9\n", "to 128x96", 1},
                 {"format = 2\n", "newer", 1},
                 {"size = 6x6\nstart\n@      #\nend\n", "larger than its size", 4},
                 {"size = 6x6\nstart\n###\n#@#\n###\nend\n", "walled in", 4},
                 {"size = 6x6\nstart\n###@\n#&#\n###\nend\n", "cut the second start off", 4}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_false(read_level(cases[i].text));
        EXPECT_TEXT(fault.cause, cases[i].cause);
        assert_int_equal(fault.line, cases[i].line);
    }
}

static void assert_written_as_read(const char *path) {
    static GameState state;
    replay_write(replay_from(path, &state), &state, &WRITER_FOR(text));
    assert_string_equal(text, contents(path, NULL));
}

TEST(a_replay_is_written_as_it_was_read) {
    for_each_file(SAMPLE_REPLAYS, assert_written_as_read);
}

TEST(a_replay_cut_anywhere_is_refused) {
    static Replay replay;
    static GameState state;
    Slice whole = slice_of(contents("tests/samples/replays/own-level-nibbles-duel.replay", NULL));
    for (uint32_t length = 0; length < whole.length - 1; length++) {
        assert_false(replay_read(&replay, &state, (Slice){whole.at, length}, &fault));
    }
}

TEST(a_replay_of_ten_hours_loads) {
    static Replay replay;
    static GameState state;
    Setup setup = setup_of("pong classic", 0);
    replay_begin(&replay, &setup);
    for (uint32_t step = 0; step < 10 * 3600 * 60; step++) {
        replay_add(&replay, step / 7 % 3 * PAD_UP, 0);
    }
    replay_write(&replay, &state, &WRITER_FOR(text));
    assert_true(replay_read(&replay, &state, slice_of(text), &fault));
    assert_int_equal(replay.steps, 2160000);
}

// ## Scores
static const Outcome win = {{"ABC", 7}, true, false};

static Table table_of(const char *words) {
    StoredTable stored;
    Setup setup = setup_of(words, 0);
    score_file_find(&setup, &stored);
    return stored.table;
}

static bool add(const char *words, const Outcome *outcome, const char *replay) {
    Setup setup = setup_of(words, 0);
    return score_file_add(&setup, outcome, slice_of(replay));
}

TEST(settings_that_cannot_be_compared_have_tables_apart) {
    const char *games[] = {"pong modern",
                           "pong modern p2=hard",
                           "pong modern to=5",
                           "nibbles endless",
                           "nibbles endless speed=6",
                           "nibbles endless field=1",
                           "nibbles endless field=2",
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
            for (;;) {
                *stored += add("pong modern", &win, "replay");
            }
        }
        for (int tries = 0; *stored == before && tries < 100000; tries++) {
            usleep(50);
        }
        usleep(round * 53);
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
                        "; mine\r\ntwobit scores 1 # version\r\n"
                        "table\tPong modern\tto=11  against=normal ; usual\r\nrecord 1 0\r\n"
                        "score AAA 9 00000000;best\r\n  # between\r\nscore ABC 7 d0500bd2\r\n"
                        "score BBB 5 00000000\r\nscore BBB 4 00000000\r\nscore BBB 3 00000000\r\n"
                        " # luck\r\n; next\r\ntable other\tgame\r\nend ; done\r\n");
}

TEST(a_comment_sign_in_the_name_of_a_level_stays_in_the_name_of_its_table) {
    Setup setup = setup_of("nibbles endless field=1", 0);
    Level named = *setup.level;
    named.name = "Room #1; a/b";
    setup.level = &named;
    assert_true(score_file_add(&setup, &win, slice_of("replay")));
    run("sed -i '/^table/s/$/ ; note/' " DATA "scores.txt");
    assert_true(score_file_add(&setup, &win, slice_of("replay")));
    EXPECT_TEXT(run("twobit scores")->out, "field=Room #1; a/b/");
    EXPECT_TEXT(run("twobit scores")->out, "won 2");
    assert_null(strstr(run("twobit scores")->out, "note"));
}

TEST(the_next_save_clears_the_drafts_of_a_killed_one) {
    put_file(DATA "scores.txt.1.new", "half");
    put_file(DATA "scores.txt.mine.new", "not a draft");
    put_file(DATA "replays/0badf00d.replay.77.new", "half");
    assert_true(add("pong modern", &win, "replay"));
    assert_string_equal(run("find . -name '*.new'")->out, "./" DATA "scores.txt.mine.new\n");
}

TEST(scores_from_a_newer_version_are_left_alone) {
    put_file(DATA "scores.txt", "twobit scores 2\n");
    assert_false(add("pong modern", &win, "replay"));
    assert_string_equal(contents(at_home(DATA "scores.txt"), NULL), "twobit scores 2\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_reads_alike_however_it_was_saved),
        cmocka_unit_test(a_faulty_level_gets_its_line_and_cause),
        cmocka_unit_test(a_replay_is_written_as_it_was_read),
        cmocka_unit_test(a_replay_cut_anywhere_is_refused),
        cmocka_unit_test(a_replay_of_ten_hours_loads),
        IN_SANDBOX(settings_that_cannot_be_compared_have_tables_apart),
        IN_SANDBOX(a_replay_is_kept_for_as_long_as_its_score),
        IN_SANDBOX(games_that_end_at_once_lose_no_score),
        IN_SANDBOX(a_kill_at_any_moment_loses_no_stored_score),
        IN_SANDBOX(a_save_keeps_every_comment_and_finds_a_table_however_it_is_spaced),
        IN_SANDBOX(a_comment_sign_in_the_name_of_a_level_stays_in_the_name_of_its_table),
        IN_SANDBOX(the_next_save_clears_the_drafts_of_a_killed_one),
        IN_SANDBOX(scores_from_a_newer_version_are_left_alone),
    };
    return cmocka_run_group_tests_name("storage", tests, NULL, NULL);
}
