// Two emulated consoles on a cable.
#include "cartridge/pair.h"

#include "games/pong/modern.h"

enum { TWO_SECONDS = 119 };

static void await_match(void) {
    for (int frames = 0; players[0].steps < 2 || players[1].steps < 2; frames++) {
        EXPECT(frames < 600, "no match begins");
        pair_run(1);
    }
}

static void begin_match(const char *game, int model, uint32_t offset) {
    pair_open(game, game, model, offset);
    pair_press(PAD_A, PAD_A);
    await_match();
}

static void mash(bool is_on) {
    players[0].mashes = players[1].mashes = is_on;
    players[0].buttons = players[1].buttons = 0;
}

// They have the same buttons in the same frames, so only the offset tells them apart.
TEST(they_settle_who_drives_at_any_offset) {
    const uint32_t offsets[] = {150, 500, 1000, 1030, 2100, 3072, 5000, 8778, 13000, 17400};
    for (size_t i = 0; i < COUNT(offsets); i++) {
        begin_match("pong", i % MODELS, offsets[i]);
        mash(true);
        pair_run(20);
        uint32_t before[] = {players[0].steps, players[1].steps};
        pair_run(200);
        assert_in_range(players[0].steps - before[0], 199, 201);
        assert_in_range(players[1].steps - before[1], 199, 201);
        pair_assert_alike();
    }
}

TEST(they_settle_with_no_offset_at_all) {
    pair_open("pong", "pong", GAME_BOY, 0);
    pair_press(0, PAD_RIGHT);
    pair_press(PAD_A, PAD_A);
    await_match();
    pair_assert_alike();
}

TEST(whoever_waited_is_player_1_and_input_is_two_frames_late) {
    for (int first = 0; first < 2; first++) {
        pair_open("pong", "pong", GAME_BOY_COLOR, 4000);
        pair_press(first == 0 ? PAD_A : 0, first == 1 ? PAD_A : 0);
        pair_await(first, "No answer yet", TWO_SECONDS);
        pair_press(first == 1 ? PAD_A : 0, first == 0 ? PAD_A : 0);
        pair_await(first, "You are player 1", TWO_SECONDS);
        pair_await(!first, "You are player 2", TWO_SECONDS);
        await_match();
        Player *player = &players[first];
        uint32_t pressed_at = player->ticks;
        player->buttons = PAD_UP;
        while (((const Pong *)player->state)->paddles[0].y == PADDLE_MIDDLE) {
            pair_run(1);
        }
        // The button goes down after one tick, is read in the next, and counts two later.
        assert_in_range(player->ticks - pressed_at, 3, 4);
    }
}

TEST(no_frame_of_a_linked_match_overruns) {
    const char *games[] = {"pong", "nibbles"};
    for (size_t i = 0; i < COUNT(games); i++) {
        begin_match(games[i], GAME_BOY_COLOR, 3000);
        mash(true);
        for (int frame = 0; frame < 1200 && *players[0].phase < MATCH_ENDING; frame++) {
            pair_run(1);
        }
        assert_in_range(players[0].worst, 1000, FRAME_CYCLES - 1);
        assert_in_range(players[1].worst, 1000, FRAME_CYCLES - 1);
    }
}

static void play_whole_match(const char *game, int model, uint32_t offset) {
    begin_match(game, model, offset);
    mash(true);
    pair_run(100);
    mash(false);
    pair_press(0, PAD_START);
    pair_await(0, "Paused", 60);
    pair_run(20);
    pair_press(PAD_START, 0);
    mash(true);
    for (int frames = 0; *players[0].phase != MATCH_ENDING; frames++) {
        EXPECT(frames < 20000, "the match does not end");
        pair_run(1);
    }
    mash(false);
    pair_await(0, "Rematch", 200);
    pair_await(1, "Rematch", 60);
    assert_int_equal(players[0].steps, players[1].steps);
    assert_memory_equal(players[0].state, players[1].state, players[0].mode->state_size);
    uint32_t steps = players[0].steps;
    pair_press(0, PAD_A);
    pair_run(300);
    assert_true(players[0].steps > steps);
    pair_assert_alike();
}

TEST(whole_matches_end_in_equal_states) {
    play_whole_match("pong", GAME_BOY_COLOR, 7001);
    play_whole_match("nibbles", GAME_BOY, 333);
    play_whole_match("nibbles", GAME_BOY_COLOR, 12345);
}

static void assert_way_back(int player) {
    pair_run(10);
    pair_press(player == 0 ? PAD_A : 0, player == 1 ? PAD_A : 0);
    pair_await(player, "Options", TWO_SECONDS);
}

TEST(a_pulled_cable_or_a_dead_console_is_told_within_two_seconds) {
    for (int fault = 0; fault < 4; fault++) {
        int survivor = fault % 2;
        begin_match(fault < 2 ? "pong" : "nibbles", GAME_BOY, 2500);
        console_plug(players[0].console, NULL);
        console_plug(players[1].console, NULL);
        players[!survivor].is_off = fault >= 2;
        pair_await(survivor, "The link is lost", TWO_SECONDS);
        assert_way_back(survivor);
    }
}

TEST(the_wrong_cartridge_is_told_within_two_seconds) {
    for (int player = 0; player < 2; player++) {
        pair_open("pong", "nibbles", GAME_BOY, 900);
        pair_press(PAD_A, PAD_A);
        pair_await(player, "another game", TWO_SECONDS - 8);
        assert_way_back(player);
    }
}

TEST(a_corrupted_byte_never_passes_in_silence) {
    for (uint32_t trial = 0; trial < 12; trial++) {
        begin_match("pong", GAME_BOY, 700 + 1301 * trial);
        mash(true);
        pair_run(30 + trial);
        console_damage_next_byte(players[trial % 2].console, trial < 8 ? 1 << trial : 0x2D);
        mash(false);
        pair_await(0, "Link ended", TWO_SECONDS);
        pair_await(1, "Link ended", 30);
        pair_assert_alike();
    }
}

TEST(games_that_no_longer_agree_are_stopped) {
    for (int player = 0; player < 2; player++) {
        begin_match(player == 0 ? "pong" : "nibbles", GAME_BOY, 3000);
        ((GameState *)players[player].state)->standing.score[0]++;
        pair_press(PAD_START, 0);
        pair_await(0, "longer agree", TWO_SECONDS);
        pair_await(1, "longer agree", 60);
    }
}

TEST(an_old_cartridge_and_a_new_one_are_both_told_that_the_versions_differ) {
    const char *games[][2] = {{"pong", "pong-1"}, {"nibbles", "nibbles-1"}};
    for (int trial = 0; trial < 4; trial++) {
        int first = trial % 2;
        pair_open(games[trial / 2][0], games[trial / 2][1], GAME_BOY_COLOR, 5000);
        pair_press(first == 0 ? PAD_A : 0, first == 1 ? PAD_A : 0);
        pair_run(60);
        pair_press(first == 1 ? PAD_A : 0, first == 0 ? PAD_A : 0);
        pair_await(0, "version", TWO_SECONDS);
        pair_await(1, "version", TWO_SECONDS);
        assert_way_back(0);
    }
}

TEST(a_player_who_leaves_is_missed) {
    begin_match("pong", GAME_BOY, 6000);
    pair_press(PAD_START, 0);
    pair_await(0, "Paused", 60);
    pair_press(PAD_DOWN, 0);
    pair_press(PAD_A, 0);
    pair_await(1, "has left", TWO_SECONDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_settle_who_drives_at_any_offset),
        cmocka_unit_test(they_settle_with_no_offset_at_all),
        cmocka_unit_test(no_frame_of_a_linked_match_overruns),
        cmocka_unit_test(whoever_waited_is_player_1_and_input_is_two_frames_late),
        cmocka_unit_test(whole_matches_end_in_equal_states),
        cmocka_unit_test(a_pulled_cable_or_a_dead_console_is_told_within_two_seconds),
        cmocka_unit_test(the_wrong_cartridge_is_told_within_two_seconds),
        cmocka_unit_test(a_corrupted_byte_never_passes_in_silence),
        cmocka_unit_test(games_that_no_longer_agree_are_stopped),
        cmocka_unit_test(an_old_cartridge_and_a_new_one_are_both_told_that_the_versions_differ),
        cmocka_unit_test(a_player_who_leaves_is_missed),
    };
    return cmocka_run_group_tests_name("cartridge: link", tests, NULL, NULL);
}
