// What keys and the mouse do. The pads in a game's replay tell, however the timing falls.
#include "support/terminal.h"

#define UP "\033[A"
#define DOWN "\033[B"
#define LEFT "\033[D"

static GameState last;
static const Kind plain = {80, 24, false, false};
static const Kind kitty = {80, 24, true, true};

static uint32_t steps_with(const Replay *replay, int seat, uint8_t buttons) {
    uint32_t count = 0;
    for (uint32_t step = 0; step < replay->steps; step++) {
        count += (replay->history[step].pads[seat] & buttons) != 0;
    }
    return count;
}

// ## Turning
//
// Keys that come in the countdown count for the first moves.
static const Replay *steer(const char *options, const char *keys) {
    char arguments[128];
    snprintf(arguments, sizeof arguments, "nibbles --seed 1 %s", options);
    Terminal *terminal = twobit_in(plain, arguments);
    type(terminal, keys);
    await_gone(terminal, ": arrows");
    await_changes(terminal, 4);
    return quit_for_replay(terminal, &last);
}

static const char *classic_turns(const char *keys) {
    Terminal *terminal = twobit_in(plain, "nibbles --classic --length 1");
    type(terminal, keys);
    await_changes(terminal, 5);
    return moves_in(quit_for_replay(terminal, NULL), 0);
}

TEST(two_turns_within_one_move_are_a_u_turn) {
    const Replay *replay = steer("", DOWN LEFT);
    assert_int_equal(replay->history[0].pads[0], PAD_DOWN);
    assert_int_equal(replay->history[1].pads[0], PAD_LEFT);
    assert_int_equal(last.standing.result, RESULT_UNFINISHED);
}

TEST(a_held_key_builds_no_backlog) {
    assert_int_equal(steer("", "ddddddddddddddds")->history[0].pads[0], PAD_DOWN);
    assert_string_equal(classic_turns("ddddddddddddddds"), "D");
}

// Taken for presses, an even number of repeats would leave the game running.
TEST(a_held_pause_key_pauses_once_and_a_second_press_resumes) {
    Terminal *terminal = twobit_in(plain, "nibbles --seed 1");
    type(terminal, "p");
    await(terminal, "Paused");
    type(terminal, "p");
    await_gone(terminal, "Paused");
    type(terminal, "dpppppppp");
    await(terminal, "Paused");
    type(terminal, UP "\r");
    await(terminal, "Options");
}

TEST(the_reverse_key_is_ignored) {
    assert_string_equal(moves_in(steer("", LEFT), 0), "");
    assert_int_equal(last.standing.result, RESULT_UNFINISHED);
}

TEST(arrows_wasd_hjkl_and_caps_lock_are_alike) {
    const char *spellings[] = {(UP LEFT DOWN), "\033OA\033OD\033OB", "WAS", "khj",
                               "\033[119;65u\033[97;65u\033[1;129B"};
    for (size_t i = 0; i < COUNT(spellings); i++) {
        assert_string_equal(classic_turns(spellings[i]), "ULD");
    }
}

TEST(split_and_unknown_sequences_are_no_keys) {
    Terminal *terminal = twobit_in(plain, "nibbles --classic");
    type(terminal,
         "\033[15;2~\033[1;5q\033]11;rgb:dada/dada/dada\033\\\033Pqqq\033\\\033q\033OP\033[");
    await_changes(terminal, 1);
    type(terminal, "A");
    await_changes(terminal, 3);
    assert_string_equal(moves_in(quit_for_replay(terminal, NULL), 0), "U");
}

TEST(keys_can_be_rebound) {
    put_file(SETTINGS, "\xEF\xBB\xBF[Keys]\r\n  P1-Up = Q\r\nquit = x ; not q\r\n");
    Terminal *terminal = twobit("nibbles --classic");
    await(terminal, "x quit");
    type(terminal, "q");
    await_changes(terminal, 3);
    type(terminal, "x");
    assert_int_equal(await_exit(terminal), 0);
    EXPECT_TEXT(contents(at_home(DATA "replays/last.replay"), NULL), " 1U");
}

TEST(space_hurries_a_snake) {
    Terminal *terminal = twobit_in(kitty, "nibbles --size small");
    type(terminal, "\033[32u");
    await_gone(terminal, "You: ");
    await_changes(terminal, 4);
    assert_true(steps_with(quit_for_replay(terminal, NULL), 0, PAD_A) >= 3);
}

// ## Paddles
static int paddle_row(Terminal *terminal, int side) {
    return first_mark(terminal, side == 0 ? 4 : 73, 1);
}

static Terminal *pong(Kind kind, const char *options) {
    char arguments[128];
    snprintf(arguments, sizeof arguments, "pong --seed 1 %s", options);
    Terminal *terminal = twobit_in(kind, arguments);
    await_gone(terminal, ": arrows");
    return terminal;
}

TEST(with_releases_both_paddles_move_while_their_keys_are_held) {
    Terminal *terminal = pong(kitty, "--p2 human");
    type(terminal, "\033[119u\033[1;1:1B");
    AWAIT(terminal, paddle_row(terminal, 0) == 1 && paddle_row(terminal, 1) >= 18);
    type(terminal, "\033[119;1:3u");
    await_changes(terminal, 5);
    type(terminal, "\033[1;1:3B");
    await_changes(terminal, 5);
    const Replay *replay = quit_for_replay(terminal, NULL);
    assert_string_equal(moves_in(replay, 0), "U");
    assert_string_equal(moves_in(replay, 1), "D");
    assert_true(steps_with(replay, 1, PAD_DOWN) > steps_with(replay, 0, PAD_UP));
    assert_memory_equal(replay->history[replay->steps - 1].pads, "\0", 2);
    assert_restored(terminal);
}

TEST(without_releases_four_players_latch_and_stop_only_their_own) {
    Terminal *terminal = pong(plain, "--mode doubles --p2 human --p3 human --p4 human");
    await(terminal, "sideways stops");
    type(terminal, "w" UP "k8");
    AWAIT(terminal, paddle_row(terminal, 0) == 1);
    type(terminal, LEFT);
    await_changes(terminal, 5);
    const Replay *replay = quit_for_replay(terminal, NULL);
    assert_memory_equal(replay->history[replay->steps - 1].pads,
                        ((uint8_t[]){PAD_UP, 0, PAD_DOWN, PAD_UP}), 4);
    assert_string_equal(moves_in(replay, 1), "U");
}

// With this seed the first ball sinks.
// Whether the ball was well below the paddle when a tap of Down would have ended.
static bool had_reason_to_glide(const Replay *replay) {
    const Mode *mode = replay->setup.mode;
    Point ball;
    Point paddle;
    game_start(&last, &replay->setup);
    for (uint32_t step = 0, down = 0; step < replay->steps && down < 5; step++) {
        mode->step(&last, replay->history[step].pads);
        down += replay->history[step].pads[0] == PAD_DOWN;
    }
    return mode->locate(&last, LOCATE_TARGET, &ball) && mode->locate(&last, 0, &paddle) &&
           ball.y > paddle.y + 20;
}

// Where the ball is when the key arrives depends on the machine's load.
static uint32_t steps_of_one_press(const char *options) {
    for (int tries = 0;; tries++) {
        EXPECT(tries < 8, "the ball is never below the paddle");
        Terminal *terminal = pong(plain, options);
        AWAIT(terminal, (type(terminal, UP), paddle_row(terminal, 0) == 1));
        await_changes(terminal, 20);
        type(terminal, DOWN);
        await_changes(terminal, 40);
        const Replay *replay = quit_for_replay(terminal, NULL);
        if (had_reason_to_glide(replay)) {
            return steps_with(replay, 0, PAD_DOWN);
        }
    }
}

TEST(alone_a_press_taps_glides_or_latches) {
    assert_int_equal(steps_of_one_press("--paddle-keys tap"), 5);
    assert_true(steps_of_one_press("--paddle-keys glide") > 5);
    Terminal *terminal = pong(plain, "--paddle-keys latch");
    type(terminal, UP);
    AWAIT(terminal, paddle_row(terminal, 0) == 1);
}

// ## Typing
TEST(a_key_held_through_a_crash_types_nothing_and_initials_can_be_corrected) {
    Terminal *terminal = twobit_in(plain, "nibbles --classic --length 9");
    await(terminal, "▀▀▀▀▀");
    type(terminal, "sawd");
    AWAIT(terminal, (type(terminal, "d"), strstr(screen_of(terminal), "initials") != NULL));
    type(terminal, "dddaqx\177z");
    await(terminal, " A   Q   Z ");
    type(terminal, "\r");
    await(terminal, "Play again");
    EXPECT_TEXT(run("twobit scores")->out, "AQZ");
}

TEST(a_field_takes_any_letters_typed_or_pasted) {
    Terminal *terminal = twobit_in(plain, "");
    type(terminal, "\r");
    click_at(terminal, place_of(terminal, "Join"));
    await(terminal, "Address");
    type(terminal, "qPцц\177\033[200~[::1]\033[201~");
    await(terminal, "qPц[::1]_");
}

// ## The mouse
TEST(the_paddle_follows_the_mouse_once_it_is_asked_to) {
    const char *cases[][2] = {{"--mouse", "\033[<35;10;20M"},
                              {"", "\033[<0;10;12M\033[<32;10;20M"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        Terminal *terminal = pong(plain, cases[i][0]);
        type(terminal, cases[i][1]);
        AWAIT(terminal, paddle_row(terminal, 0) == 17);
        assert_string_equal(moves_in(quit_for_replay(terminal, NULL), 0), "D");
        assert_restored(terminal);
    }
}

TEST(a_mouse_alone_can_set_up_play_pause_and_quit) {
    Terminal *terminal = twobit_in(plain, "");
    VTermPos game = place_of(terminal, "Nibbles");
    click_at(terminal, game);
    click_at(terminal, game); // a double click chooses once
    VTermPos speed = place_of(terminal, "Speed");
    VTermPos less = {speed.row, place_of(terminal, "‹").col};
    click_at(terminal, less);
    click_at(terminal, less);
    await(terminal, "‹      2       ›");
    click_at(terminal, place_of(terminal, "Play"));
    await(terminal, "You: ");
    click_at(terminal, (VTermPos){20, 20});
    await_gone(terminal, "You: ");
    await_changes(terminal, 2);
    click_at(terminal, place_of(terminal, "pause"));
    await(terminal, "Paused");
    click_at(terminal, place_of(terminal, "quit"));
    assert_int_equal(await_exit(terminal), 0);
    EXPECT_TEXT(contents(at_home(DATA "replays/last.replay"), NULL), "pads 1D");
}

TEST(the_daily_line_can_be_copied) {
    Terminal *terminal = twobit_in(plain, "nibbles --daily 2026-01-02");
    type(terminal, UP); // into a wall, with no score
    await(terminal, "c copy");
    type(terminal, "c");
    await(terminal, "clipboard");
    char *encoded = strstr(terminal->output, "\033]52;c;") + 7;
    EXPECT_TEXT(run("printf %%s '%.*s' | base64 -d", (int)strcspn(encoded, "\033"), encoded)->out,
                "twobit Nibbles daily 2026-01-02: score ");
    type(terminal, "q");
    await_exit(terminal);
    await_gone(terminal, "quit");
    await(terminal, "twobit Nibbles daily 2026-01-02: score ");
}

TEST(the_best_run_plays_beside_the_next_unless_it_is_switched_off) {
    put_file("run.nsnake", "format = 2\nspeed = 9\ngoal = 1\napples = 0\nsize = 20x17\n"
                           "headings = right\nstart\n\n\n....1.........*\nend\n");
    Terminal *terminal = twobit("nibbles --level run.nsnake");
    await(terminal, " start ");
    type(terminal, "d");
    await(terminal, "Level cleared");
    type(terminal, "q");
    await_exit(terminal);
    for (int is_on = 0; is_on < 2; is_on++) {
        terminal =
            twobit(is_on ? "nibbles --level run.nsnake" : "nibbles --level run.nsnake --no-ghost");
        await(terminal, "Best");
        type(terminal, "s");
        await(terminal, is_on ? "::::" : " steer ");
        type(terminal, "q");
        await_exit(terminal);
        assert_int_equal(strstr(terminal->output, "::") != NULL, is_on);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_TERMINAL(two_turns_within_one_move_are_a_u_turn),
        IN_TERMINAL(a_held_key_builds_no_backlog),
        IN_TERMINAL(a_held_pause_key_pauses_once_and_a_second_press_resumes),
        IN_TERMINAL(the_reverse_key_is_ignored),
        IN_TERMINAL(arrows_wasd_hjkl_and_caps_lock_are_alike),
        IN_TERMINAL(split_and_unknown_sequences_are_no_keys),
        IN_TERMINAL(keys_can_be_rebound),
        IN_TERMINAL(space_hurries_a_snake),
        IN_TERMINAL(with_releases_both_paddles_move_while_their_keys_are_held),
        IN_TERMINAL(without_releases_four_players_latch_and_stop_only_their_own),
        IN_TERMINAL(alone_a_press_taps_glides_or_latches),
        IN_TERMINAL(a_key_held_through_a_crash_types_nothing_and_initials_can_be_corrected),
        IN_TERMINAL(a_field_takes_any_letters_typed_or_pasted),
        IN_TERMINAL(the_paddle_follows_the_mouse_once_it_is_asked_to),
        IN_TERMINAL(a_mouse_alone_can_set_up_play_pause_and_quit),
        IN_TERMINAL(the_daily_line_can_be_copied),
        IN_TERMINAL(the_best_run_plays_beside_the_next_unless_it_is_switched_off),
    };
    return cmocka_run_group_tests_name("program: keys", tests, NULL, NULL);
}
