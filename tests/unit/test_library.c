// libtwobit, through its header.
#include "support/handles.h"

#include "base/memory.h"
#include "ports/library/handle.h"
#include "support/setups.h"

static const char *const modes[][2] = {{"pong", "to=2"},
                                       {"pong", "mode=classic"},
                                       {"snake", "size=12x10 apples=3"},
                                       {"nibbles", " LEVEL=3  Mode=Campaign "},
                                       {"nibbles", "mode=duel walls=on"},
                                       {"nibbles", "mode=classic apples=200"}};

static Twobit *make(const char *name, const char *options, uint32_t seed) {
    Twobit *game = NULL;
    assert_int_equal(twobit_new(&game, name, options, seed), TWOBIT_OK);
    return game;
}

// Built-in players where there are any. Returns a digest of all that could be seen on the way.
static uint32_t play(Twobit *game, int steps) {
    uint32_t digest = 0;
    for (int step = 0; step < steps && twobit_result(game) == TWOBIT_UNFINISHED; step++) {
        int32_t pads[2];
        for (int side = 0; side < 2; side++) {
            pads[side] = twobit_player_pad(game, side, TWOBIT_NORMAL);
            pads[side] = pads[side] >= 0 ? pads[side] : step / 9 % 2 ? TWOBIT_RIGHT : TWOBIT_DOWN;
        }
        digest = digest * 31 + twobit_step(game, pads[0], pads[1]) + twobit_score(game, 0);
        for (int thing = TWOBIT_PLAYER1; thing <= TWOBIT_TARGET; thing++) {
            TwobitPoint at = {0, 0};
            twobit_position(game, thing, &at);
            digest = digest * 31 + at.x * 256 + at.y;
        }
    }
    return digest;
}

TEST(a_copy_goes_on_exactly_as_the_original_does) {
    Twobit *copy = make("pong", NULL, 0);
    for (size_t i = 0; i < COUNT(modes); i++) {
        Twobit *game = make(modes[i][0], modes[i][1], 5);
        uint32_t opening = play(game, 150);
        assert_int_equal(twobit_copy(copy, game), TWOBIT_OK);
        uint32_t rest = play(game, 400);
        assert_int_not_equal(rest, 0);
        assert_int_equal(twobit_copy(game, copy), TWOBIT_OK);
        assert_int_equal(play(game, 400), rest);
        assert_int_equal(play(copy, 400), rest);
        twobit_restart(game, 5);
        assert_int_equal(play(game, 150), opening);
        twobit_free(game);
    }
    twobit_free(copy);
}

TEST(a_replay_follows_its_game_through_a_restore) {
    for (size_t i = 0; i < COUNT(modes); i++) {
        Twobit *game = make(modes[i][0], modes[i][1], 5);
        Twobit *saved = make("pong", NULL, 0);
        assert_int_equal(twobit_record(game) | twobit_record(saved), TWOBIT_OK);
        play(game, 20);
        twobit_copy(saved, game);
        twobit_step(game, TWOBIT_UP, TWOBIT_UP);
        twobit_copy(game, saved);
        play(game, 600);
        assert_int_equal(twobit_write_replay(game, at_home("game")), TWOBIT_OK);
        char scores[32];
        snprintf(scores, sizeof scores, "%d %d\n", twobit_score(game, 0), twobit_score(game, 1));
        assert_string_equal(run("twobit replay --check game | cut -d ' ' -f 4,5")->out, scores);
        twobit_free(game);
        twobit_free(saved);
    }
}

// Playing 8 million steps would be slow, so this reaches behind the header.
TEST(a_recording_of_full_length_can_be_copied) {
    Twobit *game = make("pong", "mode=classic", 0);
    Twobit *clone = NULL;
    assert_int_equal(twobit_record(game), TWOBIT_OK);
    assert_true(handle_reserve_steps(game, REPLAY_MAX_STEPS));
    game->steps = game->replay.steps = REPLAY_MAX_STEPS;
    game->replay.history[REPLAY_MAX_STEPS - 1].pads[0] = TWOBIT_UP;
    assert_true(twobit_step(game, 0, 0) >= 0);
    assert_int_equal(twobit_clone(&clone, game), TWOBIT_OK);
    assert_true(clone->replay.is_cut);
    assert_int_equal(clone->replay.steps, REPLAY_MAX_STEPS);
    assert_int_equal(clone->replay.history[REPLAY_MAX_STEPS - 1].pads[0], TWOBIT_UP);
    twobit_free(game);
    twobit_free(clone);
}

// The library's memory comes from this, in place of `base/memory.c`.
static bool is_out_of_memory;

void *memory_resize(void *block, size_t size) {
    if (size == 0) {
        free(block);
    }
    return size == 0 || is_out_of_memory ? NULL : realloc(block, size);
}

TEST(without_memory_a_step_fails_and_no_cut_replay_is_written) {
    Twobit *game = make("pong", "mode=classic", 0);
    assert_int_equal(twobit_record(game), TWOBIT_OK);
    is_out_of_memory = true;
    int steps = 0;
    while (steps < 10000 && twobit_step(game, 0, 0) >= 0) {
        steps++;
    }
    int32_t stepped = twobit_step(game, 0, 0);
    int32_t written = twobit_write_replay(game, at_home("game"));
    is_out_of_memory = false;
    assert_int_equal(stepped, TWOBIT_ERROR_MEMORY);
    assert_int_equal(written, TWOBIT_ERROR_MEMORY);
    assert_int_not_equal(run("test -e game")->status, 0);
    assert_true(twobit_step(game, 0, 0) >= 0);
    assert_int_equal(twobit_write_replay(game, at_home("game")), TWOBIT_OK);
    assert_int_equal(strtol(run("twobit replay --check game | cut -d ' ' -f 3")->out, NULL, 10),
                     steps + 1);
    twobit_free(game);
}

TEST(positions_and_cells_agree) {
    for (size_t i = 2; i < COUNT(modes); i++) {
        static uint8_t cells[128 * 96];
        Twobit *game = make(modes[i][0], modes[i][1], 5);
        TwobitPoint size;
        TwobitPoint head;
        TwobitPoint apple;
        play(game, 7);
        assert_int_equal(twobit_size(game, &size) | twobit_position(game, TWOBIT_PLAYER1, &head) |
                             twobit_position(game, TWOBIT_TARGET, &apple) |
                             twobit_cells(game, cells, (size_t)size.x * size.y),
                         TWOBIT_OK);
        assert_int_equal(twobit_cell(game, head.x, head.y), TWOBIT_SNAKE1);
        assert_int_equal(cells[apple.y * size.x + apple.x], TWOBIT_APPLE);
        twobit_free(game);
    }
    Twobit *pong = make("pong", "", 1);
    TwobitPoint paddle;
    twobit_step(pong, 0, TWOBIT_UP);
    twobit_position(pong, TWOBIT_PLAYER2, &paddle);
    assert_true(paddle.x == 150 && paddle.y == 57);
    twobit_free(pong);
}

// A referee of its own, so that the expert's count of moves does not rest on the rules' word.
TEST(the_expert_fills_the_field_by_the_usual_rules_of_snake) {
    enum { SIDE = 14, AREA = SIDE * SIDE };
    Twobit *game = make("nibbles", "size=14x14 walls=on length=2", 9);
    static int left_at[SIDE][SIDE]; // the move in which the head was last in each cell, plus 2
    TwobitPoint head;
    twobit_position(game, TWOBIT_PLAYER1, &head);
    left_at[head.y][head.x - 1] = 1;
    left_at[head.y][head.x] = 2;
    int length = 2;
    for (int now = 3; twobit_result(game) == TWOBIT_UNFINISHED; now++) {
        TwobitPoint apple;
        TwobitPoint last = head;
        assert_int_equal(twobit_position(game, TWOBIT_TARGET, &apple), TWOBIT_OK);
        assert_true(left_at[apple.y][apple.x] < now - length);
        twobit_step(game, twobit_player_pad(game, 0, TWOBIT_EXPERT), 0);
        twobit_position(game, TWOBIT_PLAYER1, &head);
        length += head.x == apple.x && head.y == apple.y;
        assert_int_equal(abs(head.x - last.x) + abs(head.y - last.y), 1);
        assert_true(left_at[head.y][head.x] <= now - length);
        left_at[head.y][head.x] = now;
    }
    assert_int_equal(length, AREA);
    assert_int_equal(twobit_result(game), TWOBIT_WON);
    twobit_free(game);
}

// In this recording of the original, the only apple falls under the head.
TEST(an_apple_that_classic_nibbles_has_lost_has_no_position) {
    const Trace *trace =
        trace_from("tests/traces/nibbles-lost-apple-length5-apples1-seed2061836157.trace");
    Twobit *game = make("nibbles", "mode=classic", trace->setup.seed);
    TwobitPoint apple;
    for (uint32_t step = 0; step < trace->steps; step++) {
        if (twobit_position(game, TWOBIT_TARGET, &apple) == TWOBIT_OK) {
            assert_int_equal(twobit_cell(game, apple.x, apple.y), TWOBIT_APPLE);
        }
        twobit_step(game, trace->pads[step], 0);
    }
    assert_int_equal(twobit_position(game, TWOBIT_TARGET, &apple), TWOBIT_ERROR_MODE);
    twobit_free(game);
}

TEST(bad_names_and_options_return_an_error) {
    const struct {
        const char *name, *options;
        int32_t error;
    } cases[] = {{NULL, NULL, TWOBIT_ERROR_ARGUMENT},
                 {"chess", NULL, TWOBIT_ERROR_NAME},
                 {"pong", "mode=duel", TWOBIT_ERROR_NAME},
                 {"pong", "size=9x9", TWOBIT_ERROR_NAME},
                 {"pong", "to=0", TWOBIT_ERROR_VALUE},
                 {"nibbles", "walls", TWOBIT_ERROR_VALUE},
                 {"nibbles", "size=9", TWOBIT_ERROR_VALUE},
                 {"nibbles", "size=6x6 length=36", TWOBIT_ERROR_VALUE}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        Twobit *game = NULL;
        assert_int_equal(twobit_new(&game, cases[i].name, cases[i].options, 0), cases[i].error);
        assert_null(game);
    }
    assert_string_equal(twobit_error_text(TWOBIT_ERROR_OVER), "the game has ended");
    assert_string_equal(twobit_error_text(INT32_MIN), "unknown error");
}

TEST(bad_arguments_return_an_error) {
    Twobit *game = make("nibbles", "size=6x6 walls=on", 0);
    Twobit *pong = make("pong", "mode=classic", 0);
    TwobitPoint at;
    uint8_t cells[35];
    const int32_t out_of_range[] = {twobit_new(NULL, "pong", NULL, 0),
                                    twobit_step(NULL, 0, 0),
                                    twobit_step(game, 64, 0),
                                    twobit_step(game, 0, -1),
                                    twobit_result(NULL),
                                    twobit_score(game, 2),
                                    twobit_restart(NULL, 0),
                                    twobit_copy(game, NULL),
                                    twobit_size(game, NULL),
                                    twobit_position(game, 3, &at),
                                    twobit_cell(game, 6, 0),
                                    twobit_cell(game, 0, -1),
                                    twobit_cells(game, cells, sizeof cells),
                                    twobit_player_pad(game, 0, TWOBIT_MASTER + 1),
                                    twobit_record(NULL),
                                    twobit_write_replay(game, NULL)};
    for (size_t i = 0; i < COUNT(out_of_range); i++) {
        assert_int_equal(out_of_range[i], TWOBIT_ERROR_ARGUMENT);
    }
    assert_int_equal(twobit_position(game, TWOBIT_PLAYER2, &at), TWOBIT_ERROR_MODE);
    assert_int_equal(twobit_cell(pong, 0, 0), TWOBIT_ERROR_MODE);
    assert_int_equal(twobit_player_pad(pong, 0, TWOBIT_EASY), TWOBIT_ERROR_MODE);
    while (twobit_step(game, 0, 0) >= 0) {
    }
    assert_int_equal(twobit_step(game, 0, 0), TWOBIT_ERROR_OVER);
    assert_int_equal(twobit_record(game), TWOBIT_ERROR_RECORDING);
    assert_int_equal(twobit_write_replay(game, at_home("game")), TWOBIT_ERROR_RECORDING);
    twobit_record(pong);
    assert_int_equal(twobit_copy(pong, game), TWOBIT_ERROR_RECORDING);
    assert_int_equal(twobit_write_replay(pong, at_home("no/folder")), TWOBIT_ERROR_FILE);
    twobit_free(game);
    twobit_free(pong);
}

TEST(a_message_names_the_bad_word) {
    const char *cases[][4] = {
        {"chess", "", NULL, "the game must be pong or nibbles, not \"chess\""},
        {"pong", "mode=duel", NULL, "not \"duel\""},
        {"pong", "to=5 too=6", NULL, "has no option \"too\""},
        {"nibbles", "speed=fast\x1b", NULL, "not \"fast?\""},
        {"nibbles", "players=5", NULL, "players must be from 1 to 4, not \"5\""},
        {"nibbles", "rules=3", NULL, "rules must be from 1 to 2"},
        {"nibbles", "rules=1", WARP_LEVEL, "this level needs version 2 of the rules"},
        {"nibbles", "", "no/such.level", "no/such.level: No such file"},
        {"nibbles", "", "tests", "tests: Is a directory"},
        {"nibbles", "", "Makefile", "Makefile:"},
        {"nibbles", "", "/dev/zero", "/dev/zero: "}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        Twobit *game = NULL;
        TwobitMessage message;
        assert_true(twobit_open(&game, cases[i][0], cases[i][1], cases[i][2], 0, &message) < 0);
        EXPECT_TEXT(message.text, cases[i][3]);
        assert_null(game);
    }
}

static int32_t number_at(const Twobit *game, const char *path) {
    int32_t number = INT32_MIN;
    assert_true(twobit_numbers(game, path, &number, 1) > 0);
    return number;
}

TEST(the_rules_are_the_newest_unless_chosen) {
    const char *cases[][2] = {
        {"", "20"}, {"mode=duel", "20"}, {"rules=1", "40"}, {"mode=duel rules=1", "40"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        Twobit *game = make("nibbles", cases[i][0], 0);
        assert_int_equal(number_at(game, "width"), strtol(cases[i][1], NULL, 10));
        twobit_free(game);
    }
}

TEST(a_path_reaches_the_facts) {
    Twobit *duel = make("nibbles", "mode=duel players=4 size=20x16 length=2", 4);
    int32_t numbers[9] = {0};
    TwobitPoint head;
    assert_int_equal(twobit_step_all(duel, (int32_t[]){0, 0, 0, 0}, 4) & TWOBIT_EVENT_CRASH, 0);
    assert_int_equal(twobit_position(duel, TWOBIT_PLAYER4, &head), TWOBIT_OK);
    assert_int_equal(twobit_cell(duel, head.x, head.y), TWOBIT_SNAKE4);
    assert_int_equal(twobit_numbers(duel, "snakes.3.body.0", numbers, 9), 2);
    assert_true(numbers[0] == head.x && numbers[1] == head.y);
    assert_int_equal(twobit_numbers(duel, "snakes.*.heading", numbers, 9), 4);
    assert_int_equal(numbers[0] | numbers[1] | numbers[2] | numbers[3], 15);
    assert_int_equal(twobit_numbers(duel, "walls", NULL, 0), 0);
    assert_int_equal(twobit_numbers(duel, "items.*.at", NULL, 0), 0);
    const char *missing[] = {"snakes.4", "balls",           "",
                             "width.0",  "snakes.*.colour", "a.b.c.d.e.f.g.h.i"};
    for (size_t i = 0; i < COUNT(missing); i++) {
        assert_int_equal(twobit_numbers(duel, missing[i], numbers, 9), TWOBIT_ERROR_NAME);
    }
    Twobit *level = open_choice((Choice){"nibbles", "", WARP_LEVEL}, 0);
    assert_int_equal(
        twobit_cell(level, number_at(level, "items.0.at.0"), number_at(level, "items.0.at.1")),
        number_at(level, "items.0.kind"));
    twobit_copy(duel, level);
    twobit_free(level);
    twobit_restart(duel, 1); // on the level, which it now keeps alive
    assert_int_equal(
        twobit_cell(duel, number_at(duel, "warps.0.at.0"), number_at(duel, "warps.0.at.1")),
        TWOBIT_WARP);
    twobit_free(duel);
}

TEST(a_seated_player_plays_as_it_does_in_simulate) {
    Twobit *game = make("pong", "mode=doubles to=2 p1=easy p2=hard p3=normal p4=easy", 8);
    twobit_record(game);
    int steps = 0;
    for (; steps < 100000 && twobit_step(game, TWOBIT_UP, 0) >= 0; steps++) {
    }
    char row[64];
    snprintf(row, sizeof row, ",%d,%d,%d\n", steps, twobit_score(game, 0), twobit_score(game, 1));
    EXPECT_TEXT(run("twobit simulate pong --mode doubles --to 2 --seed 8 --games 1 "
                    "--p1 easy --p2 hard --p3 normal --p4 easy")
                    ->out,
                row);
    twobit_write_replay(game, at_home("game"));
    assert_int_equal(run("twobit replay --check game")->status, 0);
    twobit_free(game);
}

TEST(a_replay_is_read_and_stepped_to_its_end) {
    static char text[1 << 16];
    FILE *file = fopen("tests/samples/replays/own-level-nibbles-duel.replay", "rb");
    size_t length = fread(text, 1, sizeof text, file);
    fclose(file);
    TwobitReplay replay;
    TwobitMessage message;
    assert_int_equal(twobit_read_replay(&replay, text, length - 20, &message), TWOBIT_ERROR_FORMAT);
    EXPECT_TEXT(message.text, "cut");
    assert_int_equal(twobit_read_replay(&replay, text, length, &message), TWOBIT_OK);
    Twobit *game = NULL;
    twobit_clone(&game, replay.start);
    for (int32_t step = 0; step < replay.steps; step++) {
        const uint8_t *pads = &replay.pads[(size_t)step * TWOBIT_MAX_SEATS];
        assert_true(twobit_step(game, pads[0], pads[1]) >= 0);
    }
    assert_int_equal(twobit_result(game), replay.result);
    assert_int_not_equal(replay.result, TWOBIT_UNFINISHED);
    twobit_free_replay(&replay);
    assert_int_equal(twobit_restart(game, 1), TWOBIT_OK); // its level outlives the replay
    twobit_free(game);
}

size_t __sanitizer_get_current_allocated_bytes(void); // NOLINT: the sanitizer's own name

TEST(a_handle_takes_what_its_game_needs) {
    const struct {
        const char *name, *options;
        size_t bytes;
    } cases[] = {{"pong", "p2=normal", 3072},
                 {"nibbles", "mode=duel p2=expert", 4096},
                 {"nibbles", "p1=easy", 7168},
                 {"nibbles", "mode=duel size=128x96", 16384}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        size_t before = __sanitizer_get_current_allocated_bytes();
        Twobit *game = make(cases[i].name, cases[i].options, 0);
        twobit_record(game);
        twobit_step(game, 0, 0);
        assert_in_range(__sanitizer_get_current_allocated_bytes() - before, 1, cases[i].bytes);
        twobit_free(game);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_goes_on_exactly_as_the_original_does),
        IN_SANDBOX(a_replay_follows_its_game_through_a_restore),
        cmocka_unit_test(a_recording_of_full_length_can_be_copied),
        IN_SANDBOX(without_memory_a_step_fails_and_no_cut_replay_is_written),
        cmocka_unit_test(positions_and_cells_agree),
        cmocka_unit_test(the_expert_fills_the_field_by_the_usual_rules_of_snake),
        cmocka_unit_test(an_apple_that_classic_nibbles_has_lost_has_no_position),
        cmocka_unit_test(bad_names_and_options_return_an_error),
        IN_SANDBOX(bad_arguments_return_an_error),
        cmocka_unit_test(a_message_names_the_bad_word),
        cmocka_unit_test(the_rules_are_the_newest_unless_chosen),
        cmocka_unit_test(a_path_reaches_the_facts),
        IN_SANDBOX(a_seated_player_plays_as_it_does_in_simulate),
        cmocka_unit_test(a_replay_is_read_and_stepped_to_its_end),
        cmocka_unit_test(a_handle_takes_what_its_game_needs),
    };
    return cmocka_run_group_tests_name("library", tests, NULL, NULL);
}
