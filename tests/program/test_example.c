// The third game, on the terminal port and the shell as they are.
#include "support/terminal.h"

TEST(bricks_takes_all_its_buttons_and_is_scored_and_replayed) {
    Terminal *terminal = terminal_of_kind((Kind){.columns = 80, .rows = 24, .has_kitty_keys = true},
                                          "exec bricks bricks --lives 1 --seed 3 --record game");
    await(terminal, "Score 0");
    await_handshake(terminal);
    // Each key goes down and up, under the kitty protocol. The last, Space, serves.
    for (const char *key = "ewsad "; *key != '\0'; key++) {
        char keys[32];
        snprintf(keys, sizeof keys, "\x1B[%du\x1B[%d;1:3u", *key, *key);
        type(terminal, keys);
    }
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
