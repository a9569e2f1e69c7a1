// However the program is left, the game is kept and the terminal is as it was.
#include <signal.h>
#include <unistd.h>

#include "support/terminal.h"

static const Kind plain = {80, 24, false, false};
static const Kind kitty = {80, 24, true, true};

TEST(ctrl_z_gives_a_sane_terminal_and_fg_a_paused_game) {
    const char *stops[] = {"\032", "\033[122;5u"};
    for (int has_kitty_keys = 0; has_kitty_keys < 2; has_kitty_keys++) {
        Terminal *terminal = terminal_of_kind(has_kitty_keys ? kitty : plain, "exec sh -i");
        type(terminal, "twobit pong --mouse\n");
        await(terminal, "q quit");
        await_handshake(terminal);
        type(terminal, stops[has_kitty_keys]);
        await(terminal, "Stopped");
        assert_restored(terminal);
        type(terminal, "fg\n");
        await(terminal, "Paused");
        AWAIT(terminal, count_in(terminal->output, "\033[>15u") == 2);
        type(terminal, "q");
        await_gone(terminal, "Paused");
        type(terminal, "exit\n");
        await_exit(terminal);
        assert_restored(terminal);
    }
}

TEST(a_closed_terminal_ends_it_even_with_sighup_ignored) {
    const char *cases[][3] = {{"pong", "", "quit"}, {"pong", "p", "Paused"}, {"", "", "Nibbles"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char command[64];
        snprintf(command, sizeof command, "trap '' HUP; twobit %s; exit $?", cases[i][0]);
        Terminal *terminal = terminal_of_kind(plain, command);
        await(terminal, "quit");
        type(terminal, cases[i][1]);
        await(terminal, cases[i][2]);
        close(terminal->master);
        terminal->master = -1;
        assert_int_equal(await_exit(terminal), 128 + SIGHUP);
    }
}

TEST(however_it_ends_the_terminal_is_as_it_was) {
    const char *commands[] = {"exec twobit pong --mouse", "exec twobit",
                              "exec twobit replay $ROOT/tests/samples/replays/pong-modern.replay"};
    const char *keys[] = {"q", "\003", "\033[99;5u", ""};
    for (size_t i = 0; i < COUNT(commands) * COUNT(keys); i++) {
        Terminal *terminal = terminal_of_kind(kitty, commands[i / COUNT(keys)]);
        await_handshake(terminal);
        type(terminal, keys[i % COUNT(keys)]);
        kill(terminal->pid, i % COUNT(keys) == 3 ? SIGTERM : 0);
        assert_int_equal(await_exit(terminal), ((int[]){0, 130, 130, 143})[i % COUNT(keys)]);
        assert_restored(terminal);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_TERMINAL(ctrl_z_gives_a_sane_terminal_and_fg_a_paused_game),
        IN_TERMINAL(a_closed_terminal_ends_it_even_with_sighup_ignored),
        IN_TERMINAL(however_it_ends_the_terminal_is_as_it_was),
    };
    return cmocka_run_group_tests_name("program: leaving", tests, NULL, NULL);
}
