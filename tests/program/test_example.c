// The third game, on the terminal port and the shell as they are.
#include "support/terminal.h"

TEST(bricks_takes_all_its_buttons_and_is_scored_and_replayed) {
    Terminal *terminal = terminal_of_kind((Kind){.columns = 80, .rows = 24, .has_kitty_keys = true},
                                          "exec bricks bricks --lives 1 --seed 3 --record game");
    await(terminal, "Score 0");
    await_handshake(terminal);
    // Under the kitty protocol: hold W, A and E; let go; hold S and D; let go; tap Space.
    type(terminal, "\x1B[119u\x1B[97u\x1B[101u");
    await_changes(terminal, 3);
    type(terminal, "\x1B[119;1:3u\x1B[97;1:3u\x1B[101;1:3u\x1B[115u\x1B[100u");
    await_changes(terminal, 3);
    type(terminal, "\x1B[115;1:3u\x1B[100;1:3u\x1B[32u\x1B[32;1:3u");
    await(terminal, "Score 1");
    type(terminal, "\x1B[97u");
    await(terminal, "initials");
    type(terminal, "\x03");
    await_exit(terminal);
    EXPECT_TEXT(run("bricks scores")->out, "1. ");
    EXPECT_TEXT(run("bricks replay --check game")->out, "bricks lost");
    assert_string_equal(run("grep ^pads game | grep -o '[UDLRAB]' | sort -u | tr -d '\\n'")->out,
                        "ABDLRU");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_TERMINAL(bricks_takes_all_its_buttons_and_is_scored_and_replayed)};
    return cmocka_run_group_tests_name("program: the example game", tests, NULL, NULL);
}
