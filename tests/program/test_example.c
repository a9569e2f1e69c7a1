// The third game, on the terminal port and the shell as they are.
#include "support/terminal.h"

TEST(catch_is_played_scored_and_replayed) {
    Terminal *terminal = terminal_of_kind((Kind){80, 24, false, false},
                                          "exec catch catch --lives 1 --seed 3 --record game");
    await(terminal, "Stars 0");
    await(terminal, "Stars 1");
    type(terminal, "w");
    await(terminal, "Your initials");
    type(terminal, "cat\r");
    await(terminal, "CAT");
    await_gone(terminal, "Your initials");
    type(terminal, "q");
    assert_int_equal(await_exit(terminal), 0);
    EXPECT_TEXT(run("catch scores")->out, "CAT");
    EXPECT_TEXT(run("catch replay --check game")->out, "catch lost");
    EXPECT_TEXT(contents(at_home("game"), NULL), "U ");
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_TERMINAL(catch_is_played_scored_and_replayed)};
    return cmocka_run_group_tests_name("program: the example game", tests, NULL, NULL);
}
