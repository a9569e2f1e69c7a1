// What keys and the mouse do. The pads in a game's replay tell, however the timing falls.
#include "games/nibbles/modern.h"
#include "games/pong/modern.h"
#include "support/terminal.h"

#define UP "\033[A"
#define DOWN "\033[B"
#define RIGHT_ARROW "\033[C"
#define LEFT_ARROW "\033[D"

static GameState last;
static const Kind kitty = {80, 24, true, true};

// Keys that come in the countdown count for the first moves.
static const Replay *steer(const char *keys) {
    Terminal *terminal = twobit("nibbles --speed 9 --seed 1 --ascii");
    await(terminal, ",,>");
    type(terminal, keys);
    AWAIT(terminal, strstr(screen_of(terminal), "###") == NULL);
    pass(300);
    return quit_for_replay(terminal, &last);
}

TEST(two_turns_within_one_move_are_a_u_turn) {
    const Replay *replay = steer(DOWN LEFT_ARROW);
    assert_int_equal(replay->history[0].pads[0], PAD_DOWN);
    assert_int_equal(replay->history[1].pads[0], PAD_LEFT);
    assert_int_equal(last.standing.result, RESULT_UNFINISHED);
}

TEST(a_held_key_builds_no_backlog) {
    assert_int_equal(steer("ddddddddddddddds")->history[0].pads[0], PAD_DOWN);
    Terminal *terminal = twobit("nibbles --classic");
    await(terminal, "Score 5");
    type(terminal, "ddddddddddddddds");
    pass(900);
    const Replay *replay = quit_for_replay(terminal, NULL);
    assert_string_equal(moves_in(replay, 0), "D");
}

TEST(the_reverse_key_is_ignored) {
    assert_true(steer(LEFT_ARROW)->steps > 0);
    assert_int_equal(((const Nibbles *)&last)->snakes[0].heading, RIGHT);
    assert_int_equal(last.standing.result, RESULT_UNFINISHED);
}

TEST(arrows_wasd_hjkl_and_caps_lock_are_alike) {
    const char *spellings[] = {(UP LEFT_ARROW DOWN),
                               "\033OA\033OD\033OB",
                               "was",
                               "WAS",
                               "khj",
                               "KHJ",
                               "\033[119;65u\033[97;65u\033[1;129B"};
    for (size_t i = 0; i < COUNT(spellings); i++) {
        Terminal *terminal = twobit("nibbles --classic --length 1");
        await(terminal, "Score 1");
        type(terminal, spellings[i]);
        pass(1100);
        assert_string_equal(moves_in(quit_for_replay(terminal, NULL), 0), "ULD");
    }
}

TEST(split_and_unknown_sequences_are_no_keys) {
    Terminal *terminal = twobit("nibbles --classic");
    await(terminal, "Score 5");
    await_handshake(terminal);
    type(terminal,
         "\033[15;2~\033[1;5q\033]11;rgb:dada/dada/dada\033\\\033Pqqq\033\\\033q\033OP\033[");
    pass(400);
    type(terminal, "A");
    pass(600);
    assert_string_equal(moves_in(quit_for_replay(terminal, NULL), 0), "U");
}

TEST(keys_can_be_rebound) {
    put_file(SETTINGS, "\xEF\xBB\xBF[Keys]\r\n  P1-Up = Q\r\nquit = x ; not q\r\n");
    Terminal *terminal = twobit("nibbles --classic");
    await(terminal, "x quit");
    type(terminal, "q");
    pass(600);
    type(terminal, "x");
    assert_int_equal(await_exit(terminal), 0);
    EXPECT_TEXT(contents(at_home(DATA "replays/last.replay"), NULL), " 1U");
}

// ## Paddles
static int paddle_row(Terminal *terminal, int side) {
    return first_mark(terminal, side == 0 ? 3 : 76, 1);
}

static Terminal *pong(Kind kind, const char *command) {
    Terminal *terminal = terminal_of_kind(kind, command);
    AWAIT(terminal, paddle_row(terminal, 0) == 9);
    await_handshake(terminal);
    return terminal;
}

static uint32_t steps_with(const Replay *replay, int side, uint8_t pad) {
    uint32_t count = 0;
    for (uint32_t step = 0; step < replay->steps; step++) {
        count += replay->history[step].pads[side] == pad;
    }
    return count;
}

TEST(with_releases_both_paddles_move_while_their_keys_are_held) {
    Terminal *terminal = pong(kitty, "exec twobit pong --p2 human");
    type(terminal, "\033[119u\033[1;1:1B");
    AWAIT(terminal, paddle_row(terminal, 0) == 1 && paddle_row(terminal, 1) >= 18);
    type(terminal, "\033[119;1:3u");
    pass(300);
    type(terminal, "\033[1;1:3B");
    pass(300);
    const Replay *replay = quit_for_replay(terminal, NULL);
    assert_string_equal(moves_in(replay, 0), "U");
    assert_string_equal(moves_in(replay, 1), "D");
    assert_true(steps_with(replay, 1, PAD_DOWN) > steps_with(replay, 0, PAD_UP));
    assert_memory_equal(replay->pads[replay->steps - 1], "\0", 2);
    assert_restored(terminal);
}

TEST(without_releases_one_player_does_not_stop_the_other) {
    Terminal *terminal = pong((Kind){80, 24, false, false}, "exec twobit pong --p2 human");
    type(terminal, "w" UP);
    AWAIT(terminal, paddle_row(terminal, 0) == 1);
    type(terminal, LEFT_ARROW);
    pass(200);
    const Replay *replay = quit_for_replay(terminal, NULL);
    assert_string_equal(moves_in(replay, 0), "U");
    assert_int_equal(replay->history[replay->steps - 1].pads[0], PAD_UP);
    assert_int_equal(replay->history[replay->steps - 1].pads[1], 0);
}

TEST(alone_a_tap_moves_a_short_way_unless_it_latches) {
    Terminal *terminal = pong((Kind){80, 24, false, false}, "exec twobit pong");
    type(terminal, UP);
    pass(500);
    assert_int_equal(steps_with(quit_for_replay(terminal, NULL), 0, PAD_UP), 5);
    terminal = pong((Kind){80, 24, false, false}, "exec twobit pong --paddle-keys latch");
    type(terminal, UP);
    AWAIT(terminal, paddle_row(terminal, 0) == 1);
}

TEST(the_paddle_follows_the_mouse) {
    Terminal *terminal = pong((Kind){80, 24, false, false}, "exec twobit pong --mouse");
    type(terminal, "\033[<35;10;19M");
    AWAIT(terminal, paddle_row(terminal, 0) == 16);
    pass(200);
    assert_string_equal(moves_in(quit_for_replay(terminal, NULL), 0), "D");
    EXPECT_TEXT(terminal->output, "\033[?1003h");
    assert_restored(terminal);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_TERMINAL(two_turns_within_one_move_are_a_u_turn),
        IN_TERMINAL(a_held_key_builds_no_backlog),
        IN_TERMINAL(the_reverse_key_is_ignored),
        IN_TERMINAL(arrows_wasd_hjkl_and_caps_lock_are_alike),
        IN_TERMINAL(split_and_unknown_sequences_are_no_keys),
        IN_TERMINAL(keys_can_be_rebound),
        IN_TERMINAL(with_releases_both_paddles_move_while_their_keys_are_held),
        IN_TERMINAL(without_releases_one_player_does_not_stop_the_other),
        IN_TERMINAL(alone_a_tap_moves_a_short_way_unless_it_latches),
        IN_TERMINAL(the_paddle_follows_the_mouse),
    };
    return cmocka_run_group_tests_name("program: keys", tests, NULL, NULL);
}
