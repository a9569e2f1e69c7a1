// What the program shows, and how it leaves the terminal.
#include <signal.h>
#include <unistd.h>

#include "support/terminal.h"

static const Kind plain = {80, 24, false, false};
static const Kind kitty = {80, 24, true, true};

static int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)) != NULL; text++) {
        count++;
    }
    return count;
}

static int dots_on(Terminal *terminal) {
    const char *screen = screen_of(terminal);
    return count_of(screen, "▀") + count_of(screen, "▄") + 2 * count_of(screen, "█");
}

TEST(cells_are_square) {
    Terminal *terminal = twobit("nibbles --length 10 --seed 1");
    await(terminal, "▄▄▄▄▄▄▄▄▄▄");
    type(terminal, "s");
    AWAIT(terminal, count_of(screen_of(terminal), "▄▄") == 0 && dots_on(terminal) <= 11);
    type(terminal, "p");
    int top = first_mark(terminal, 40, 3);
    int rows = 0;
    for (int row = top; row < 20; row++) {
        rows += cell_at(terminal, 40, row).chars[0] > ' ';
    }
    assert_in_range(rows, 5, 6); // ten cells high, and a character is twice as high as it is wide
}

TEST(the_classics_fit_and_scale_up) {
    Terminal *terminal = twobit("nibbles --classic --seed 1");
    await(terminal, "▀▀▀▀▀");
    assert_int_equal(first_mark(terminal, 9, 0), 1);
    assert_int_equal(first_mark(terminal, 9, 22), 22);
    resize(terminal, 130, 50);
    await(terminal, "██████████");
    terminal = twobit("pong --classic");
    await(terminal, "██████  ██████             ██████  ██████");
}

TEST(ascii_draws_the_original_letters_or_packs_them) {
    Terminal *terminal =
        terminal_of_kind((Kind){80, 50, false, false}, "exec twobit snake --classic --ascii");
    await(terminal, "@@@@@");
    terminal = terminal_of_kind(plain, "LC_ALL=C exec twobit nibbles --classic");
    await(terminal, "\"\"\"\"\"");
    Terminal *pong = terminal_of_kind(plain, "LC_ALL=C exec twobit pong");
    await(pong, "======");
    for (size_t i = 0; i < pong->length + terminal->length; i++) {
        assert_true((i < pong->length ? pong->output[i] : terminal->output[i - pong->length]) >= 0);
    }
    await(twobit("nibbles --classic --debug"), "43210");
}

TEST(the_game_over_message_is_the_originals) {
    Terminal *terminal = twobit("nibbles --classic --length 3 --seed 552");
    await(terminal, "▀▀▀");
    type(terminal, "a");
    await(terminal, " Game over! Score: 3 ");
}

TEST(the_last_apple_is_visible_and_eating_it_wins) {
    put_file("row", "size = 6x6\nstart\n######\n     @\n######\nend\n");
    Terminal *terminal = terminal_of_kind((Kind){80, 30, false, false},
                                          "exec twobit nibbles --level row --length 5 --ascii");
    await(terminal, "o@@@@>");
    await(terminal, "The field is full!");
    await(terminal, "You win!");
}

TEST(a_window_too_small_pauses_and_says_what_it_needs) {
    Terminal *terminal = twobit("nibbles --classic");
    await(terminal, "Score 5");
    resize(terminal, 50, 20);
    await(terminal, "needs 62x23");
    resize(terminal, 1, 1);
    pass(200);
    resize(terminal, 80, 24);
    await(terminal, "Paused");
    await(terminal, "Score 5");
    await(terminal, "p pause  Esc menu  q quit");
    type(terminal, "\033");
    await(terminal, "Last replay");

    terminal = twobit("nibbles --size 128x96");
    await(terminal, "Esc menu");
    type(terminal, "\033");
    await(terminal, "Last replay");

    // A pane of tmux, in a window of 80x24.
    terminal = terminal_of_kind((Kind){80, 23, false, false}, "exec twobit nibbles --classic");
    await(terminal, "Score 5");
    await(terminal, "▀▀▀▀");
}

TEST(ctrl_z_gives_a_sane_terminal_and_fg_a_paused_game) {
    const char *stops[] = {"\032", "\033[122;5u"};
    for (int has_kitty_keys = 0; has_kitty_keys < 2; has_kitty_keys++) {
        Terminal *terminal = terminal_of_kind(has_kitty_keys ? kitty : plain, "exec sh -i");
        type(terminal, "twobit pong --mouse\n");
        await(terminal, "q quit");
        pass(200);
        type(terminal, stops[has_kitty_keys]);
        await(terminal, "Stopped");
        assert_restored(terminal);
        type(terminal, "fg\n");
        await(terminal, "Paused");
        AWAIT(terminal, count_of(terminal->output, "\033[>15u") == 2);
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

TEST(play_never_clears_the_screen_and_frames_are_synchronized) {
    Terminal *terminal = terminal_of_kind(kitty, "exec twobit pong --p1 easy --p2 expert");
    await(terminal, "quit");
    const char *since = terminal->output + terminal->length;
    AWAIT(terminal, count_of(since, "\033[?2026l") > 20);
    assert_null(strstr(since, "\033[2J"));
    assert_null(strstr(since, "\033[H\033[J"));
    assert_in_range(count_of(since, "\033[?2026h") - count_of(since, "\033[?2026l"), 0, 1);
    type(terminal, "p");
    await(terminal, "Paused");
    pass(100);
    size_t length = terminal->length;
    pass(400);
    assert_int_equal(terminal->length, length);
}

TEST(without_colour_shapes_tell_things_apart) {
    Terminal *terminal =
        terminal_of_kind(plain, "NO_COLOR=1 exec twobit nibbles --p2 easy --seed 2");
    await(terminal, "▄▄@");
    await(terminal, "&▖▖");
    assert_true(count_of(screen_of(terminal), "O") + count_of(screen_of(terminal), " o ") >= 4);
    assert_null(strstr(terminal->output, "\033[3"
                                         "8;5"));
    assert_null(strstr(terminal->output, "\033[32m"));
}

TEST(it_works_under_five_terminal_types_and_refuses_a_dumb_one) {
    const char *types[] = {"xterm-256color", "tmux-256color", "screen", "linux", "vt100"};
    for (size_t i = 0; i < COUNT(types); i++) {
        setenv("TERM", types[i], true);
        Terminal *terminal = twobit("");
        await(terminal, "Nibbles");
        type(terminal, "\033[B\r\r");
        await(terminal, "Score 0");
        await(terminal, "▄▄▄▄");
        type(terminal, "q");
        assert_int_equal(await_exit(terminal), 0);
        assert_restored(terminal);
        await_gone(terminal, "q quit");
    }
    setenv("TERM", "dumb", true);
    Terminal *terminal = twobit("");
    assert_int_equal(await_exit(terminal), 1);
    await(terminal, "TERM is \"dumb\", which is not a terminal");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_TERMINAL(cells_are_square),
        IN_TERMINAL(the_classics_fit_and_scale_up),
        IN_TERMINAL(ascii_draws_the_original_letters_or_packs_them),
        IN_TERMINAL(the_game_over_message_is_the_originals),
        IN_TERMINAL(the_last_apple_is_visible_and_eating_it_wins),
        IN_TERMINAL(a_window_too_small_pauses_and_says_what_it_needs),
        IN_TERMINAL(ctrl_z_gives_a_sane_terminal_and_fg_a_paused_game),
        IN_TERMINAL(a_closed_terminal_ends_it_even_with_sighup_ignored),
        IN_TERMINAL(however_it_ends_the_terminal_is_as_it_was),
        IN_TERMINAL(play_never_clears_the_screen_and_frames_are_synchronized),
        IN_TERMINAL(without_colour_shapes_tell_things_apart),
        IN_TERMINAL(it_works_under_five_terminal_types_and_refuses_a_dumb_one),
    };
    return cmocka_run_group_tests_name("program: screen", tests, NULL, NULL);
}
