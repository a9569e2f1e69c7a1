// How the computer players fare against each other, through `twobit simulate`.
#include "support/sandbox.h"

static const char *const levels[] = {"easy", "normal", "hard", "expert"};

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

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SANDBOX(each_level_of_pong_beats_the_one_below),
        IN_SANDBOX(equal_players_of_pong_win_alike_from_either_side),
        IN_SANDBOX(each_level_of_the_duel_beats_the_one_below),
    };
    return cmocka_run_group_tests_name("program: computer players", tests, NULL, NULL);
}
