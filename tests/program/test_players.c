// How the computer players fare against each other, through `twobit simulate`.
#include "support/sandbox.h"

static const char *const levels[] = {"easy", "normal", "hard", "expert", "master"};

static int count(const char *game, int first, int second, int games, const char *result) {
    const Run *csv =
        run("$ROOT/" BUILD "/twobit simulate %s --p1 %s --p2 %s --games %d --seed 5000", game,
            levels[first], levels[second], games);
    assert_int_equal(csv->status, 0);
    assert_null(strstr(csv->out, "unfinished"));
    int found = 0;
    for (const char *at = csv->out; (at = strstr(at, result)) != NULL; at++) {
        found++;
    }
    return found;
}

TEST(each_level_of_pong_beats_the_one_below) {
    for (int level = 1; level < 4; level++) {
        assert_in_range(count("pong", level, level - 1, 500, ",p1,") +
                            count("pong", level - 1, level, 500, ",p2,"),
                        800, 1000);
    }
}

TEST(equal_players_of_pong_win_alike_from_either_side) {
    for (int level = 0; level < 4; level++) {
        assert_in_range(count("pong", level, level, 1000, ",p1,"), 450, 550);
    }
}

TEST(each_level_of_the_duel_beats_the_one_below) {
    for (int level = 1; level < 4; level++) {
        assert_in_range(count("nibbles --size 24x18", level, level - 1, 30, ",p1,"), 21, 30);
    }
}

// `make bench-master` plays whole matches, and many more.
TEST(the_master_beats_the_expert_and_the_starter_bot) {
    assert_int_equal(count("pong --to 3", 4, 3, 2, ",p1,") + count("pong --to 3", 3, 4, 2, ",p2,"),
                     4);
    assert_int_equal(count("nibbles --size 14x12 --speed 1", 4, 3, 1, ",p1,") +
                         count("nibbles --size 14x12 --speed 1", 3, 4, 1, ",p2,"),
                     2);
    EXPECT_TEXT(run("$ROOT/" BUILD "/twobit simulate pong --to 3 --seed 5000 --p1 master "
                    "--p2 \"exec:python3 $ROOT/examples/bots/pong.py\" --move-time 20000")
                    ->out,
                ",p1,");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(each_level_of_pong_beats_the_one_below),
        IN_SANDBOX(equal_players_of_pong_win_alike_from_either_side),
        IN_SANDBOX(each_level_of_the_duel_beats_the_one_below),
        IN_SANDBOX(the_master_beats_the_expert_and_the_starter_bot),
    };
    return cmocka_run_group_tests_name("program: computer players", tests, NULL, NULL);
}
