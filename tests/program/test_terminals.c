// The terminals, links and keyboards that people have.
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "support/setups.h"
#include "support/terminal.h"

static const Kind plain = {80, 24, false, false};
static const Kind kitty = {80, 24, true, true};

static bool replay_is_saved(void) {
    return strstr(contents(at_home(DATA "replays/last.replay"), NULL), "\nend ") != NULL;
}

static const char *first_turn(Kind kind, const char *options, const char *keys) {
    char arguments[128];
    snprintf(arguments, sizeof arguments, "nibbles --classic %s", options);
    Terminal *terminal = twobit_in(kind, arguments);
    type(terminal, keys);
    await_changes(terminal, 3);
    type(terminal, "\003");
    assert_int_equal(await_exit(terminal), 128 + SIGINT);
    static GameState last;
    return moves_in(replay_from(at_home(DATA "replays/last.replay"), &last), 0);
}

// ## Slow and stalled links
TEST(a_slow_link_skips_pictures_not_steps) {
    Kind slow = {160, 50, .read_speed = 960};
    Terminal *terminal =
        terminal_of_kind(slow, "exec twobit pong --p1 easy --p2 easy --to 1 --seed 1");
    AWAIT(terminal, replay_is_saved());
    terminal->kind.read_speed = 0;
    await(terminal, " wins");
}

TEST(a_stopped_link_skips_pictures_not_steps) {
    Terminal *terminal = twobit_in(plain, "pong --p1 easy --p2 easy --to 1 --seed 1");
    tcflow(terminal->slave, TCOOFF);
    AWAIT(terminal, replay_is_saved());
    assert_null(strstr(screen_of(terminal), "wins"));
    tcflow(terminal->slave, TCOON);
    await(terminal, " wins");
}

TEST(with_output_stopped_it_still_saves_and_ends) {
    for (int by_key = 0; by_key < 2; by_key++) {
        unlink(at_home(DATA "replays/last.replay"));
        Terminal *terminal = twobit_in(kitty, "pong --classic");
        tcflow(terminal->slave, TCOOFF);
        type(terminal, by_key ? "\014\003" : "\014");
        kill(terminal->pid, by_key ? 0 : SIGTERM);
        assert_int_equal(await_exit(terminal), 128 + (by_key ? SIGINT : SIGTERM));
        assert_true(replay_is_saved());
        assert_restored(terminal);
    }
}

TEST(a_suspended_game_can_be_killed) {
    const char *commands[] = {"kill %1", "bg; sleep 0.2; kill %1"};
    for (size_t i = 0; i < COUNT(commands); i++) {
        unlink(at_home(DATA "replays/last.replay"));
        Terminal *terminal = terminal_of_kind(plain, "exec bash --norc -i");
        type(terminal, "twobit pong --classic\n");
        await(terminal, "q quit");
        type(terminal, "\032");
        await(terminal, "Stopped");
        type(terminal, commands[i]);
        type(terminal, "; while kill -0 %1; do sleep 0.05; jobs; done\n");
        await(terminal, "Exit 143");
        assert_true(replay_is_saved());
    }
}

// ## The kitty keyboard protocol
TEST(a_terminal_that_grants_no_releases_gets_tap_controls) {
    Terminal *terminal = twobit_in((Kind){80, 24, .grants_one_flag = true}, "pong --to 1 --seed 1");
    await_gone(terminal, "You:");
    type(terminal, "w");
    AWAIT(terminal, replay_is_saved());
    static GameState last;
    const Replay *replay = replay_from(at_home(DATA "replays/last.replay"), &last);
    assert_string_equal(moves_in(replay, 0), "U");
    assert_int_equal(replay->history[replay->steps - 1].pads[0], 0);
}

TEST(keys_work_by_their_place) {
    assert_string_equal(first_turn(kitty, "", "\033[1092::97u"), "L"); // Russian
    assert_string_equal(first_turn(kitty, "", "\033[113::97u"), "L");  // AZERTY
    const struct {
        const char *keys;
        int status;
    } ends[] = {{"\033[1081::113u", 0},
                {"\033[1089::99;5u", 128 + SIGINT},
                {"\033[92;5u", 128 + SIGQUIT},
                {"\033[42::92;5u", 128 + SIGQUIT}};
    for (size_t i = 0; i < COUNT(ends); i++) {
        Terminal *terminal = twobit_in(kitty, "pong");
        type(terminal, ends[i].keys);
        assert_int_equal(await_exit(terminal), ends[i].status);
    }
}

TEST(azerty_digits_set_a_number) {
    Terminal *terminal = twobit_in(kitty, "");
    type(terminal, "\r\033[B\033[B\033[B\033[34::51u\033[232::55u");
    await(terminal, " 37 ");
}

TEST(a_shifted_character_can_be_bound) {
    put_file(SETTINGS, "[keys]\npause = ?\n");
    Terminal *terminal = twobit_in(kitty, "pong");
    type(terminal, "\033[47:63;2u");
    await(terminal, "Paused");
}

TEST(a_held_pause_key_pauses_once_and_so_does_losing_focus) {
    Terminal *terminal = twobit_in(kitty, "pong");
    type(terminal, "\033[112u\033[112;1:2u\033[112;1:3u");
    await(terminal, "Paused");
    type(terminal, "\033[112u");
    await_gone(terminal, "Paused");
    type(terminal, "\033[O");
    await(terminal, "Paused");
}

TEST(a_late_release_does_not_reach_the_prompt) {
    Terminal *terminal = terminal_of_kind((Kind){80, 24, true, .round_trip = 120},
                                          "twobit pong; stty raw; echo prompt; exec cat -v");
    await_handshake(terminal);
    type(terminal, "\033[113u");
    type_late(terminal, "\033[113;1:3u");
    await(terminal, "prompt");
    type_late(terminal, "typed");
    await(terminal, "typed");
    assert_null(strstr(screen_of(terminal), ":3u"));
    assert_null(strstr(screen_of(terminal), "22c"));
}

// ## Plain terminals
TEST(a_layout_can_be_chosen_and_any_character_bound) {
    assert_string_equal(first_turn(plain, "--layout azerty", "q"), "L");
    assert_string_equal(first_turn(plain, "", "Ф"), "L");
    put_file(SETTINGS, "[twobit]\nlayout = azerty\n[keys]\np2-left = ц\n");
    assert_string_equal(first_turn(plain, "", "ц"), "L");
    Terminal *terminal = twobit_in(plain, "pong");
    await(terminal, "ZQSD");
    await(terminal, "a quit");
}

TEST(the_keypad_steers) {
    assert_string_equal(first_turn(plain, "", "4"), "L");
    assert_string_equal(first_turn(plain, "", "\033Ot"), "L");
    assert_string_equal(first_turn(kitty, "", "\033[57403;129u"), "L");
}

TEST(a_key_with_alt_swallows_no_others) {
    const char *keys[] = {"\033]p", "\033Pp", "\033_p", "\033[p", "\033 p", "\033]1p"};
    for (size_t i = 0; i < COUNT(keys); i++) {
        Terminal *terminal = twobit_in(plain, "pong");
        type(terminal, keys[i]);
        await(terminal, "Paused");
    }
}

TEST(a_paste_does_not_delay_the_keys_after_it) {
    char keys[202] = "";
    for (size_t i = 0; i <= 200; i++) {
        keys[i] = i < 200 ? "wsx 1"[i % 5] : 'p';
    }
    Terminal *terminal = twobit_in(plain, "pong");
    await_gone(terminal, "You:");
    type(terminal, keys);
    await(terminal, "Paused");
    assert_in_range(strlen(moves_in(quit_for_replay(terminal, NULL), 0)), 1, 8);
    terminal = twobit_in(plain, "pong");
    type(terminal, "\033[200~quit\033[201~p");
    await(terminal, "Paused");
}

// ## Types of terminal
TEST(an_unknown_type_plays_as_xterm) {
    Terminal *terminal = terminal_of_kind(plain, "TERM=xterm-nonesuch exec twobit pong");
    await(terminal, "quit");
    EXPECT_TEXT(terminal->output, "38;5;");
}

TEST(with_direct_colour_the_snake_is_green) {
    run("printf 'direct|direct,colors#0x1000000,RGB,use=xterm-256color,\\n' | tic -x -o .terminfo "
        "-");
    Terminal *terminal = terminal_of_kind(plain, "TERM=direct exec twobit nibbles");
    VTermPos body = place_of(terminal, "▆▆");
    VTermScreenCell cell = cell_at(terminal, body.col, body.row);
    assert_true(VTERM_COLOR_IS_RGB(&cell.bg));
    vterm_screen_convert_color_to_rgb(vterm_obtain_screen(terminal->vterm), &cell.fg);
    assert_true(cell.fg.rgb.green > 200 && cell.fg.rgb.red < 128);
}

TEST(it_works_under_five_types_and_refuses_a_dumb_one) {
    const char *types[] = {"xterm-256color", "tmux-256color", "screen", "linux", "vt100"};
    for (size_t i = 0; i < COUNT(types); i++) {
        setenv("TERM", types[i], true);
        Terminal *terminal = twobit("nibbles");
        await(terminal, "You: arrows");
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

TEST(a_question_printed_by_mistake_does_not_stay) {
    Terminal *terminal = twobit_in((Kind){80, 24, .prints_unknown = true}, "nibbles --classic");
    for (int column = 0; column < 8; column++) {
        assert_in_range(cell_at(terminal, column, 0).chars[0], 0, ' ');
    }
}

TEST(where_blocks_are_wide_it_draws_in_ascii) {
    Terminal *terminal = twobit_in((Kind){80, 24, .has_wide_blocks = true}, "nibbles --classic");
    await(terminal, ".....");
    assert_int_equal(count_in(terminal->output, "\033[2J"), 2);
    for (const char *at = screen_of(terminal); *at != '\0'; at++) {
        assert_in_range(*at, 1, 127);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_TERMINAL(a_slow_link_skips_pictures_not_steps),
        IN_TERMINAL(a_stopped_link_skips_pictures_not_steps),
        IN_TERMINAL(with_output_stopped_it_still_saves_and_ends),
        IN_TERMINAL(a_suspended_game_can_be_killed),
        IN_TERMINAL(a_terminal_that_grants_no_releases_gets_tap_controls),
        IN_TERMINAL(keys_work_by_their_place),
        IN_TERMINAL(azerty_digits_set_a_number),
        IN_TERMINAL(a_shifted_character_can_be_bound),
        IN_TERMINAL(a_held_pause_key_pauses_once_and_so_does_losing_focus),
        IN_TERMINAL(a_late_release_does_not_reach_the_prompt),
        IN_TERMINAL(a_layout_can_be_chosen_and_any_character_bound),
        IN_TERMINAL(the_keypad_steers),
        IN_TERMINAL(a_key_with_alt_swallows_no_others),
        IN_TERMINAL(a_paste_does_not_delay_the_keys_after_it),
        IN_TERMINAL(an_unknown_type_plays_as_xterm),
        IN_TERMINAL(with_direct_colour_the_snake_is_green),
        IN_TERMINAL(it_works_under_five_types_and_refuses_a_dumb_one),
        IN_TERMINAL(a_question_printed_by_mistake_does_not_stay),
        IN_TERMINAL(where_blocks_are_wide_it_draws_in_ascii),
    };
    return cmocka_run_group_tests_name("program: terminals", tests, NULL, NULL);
}
