// Whole modern games on the cartridges, against the same games run natively.
#include "cartridge/twin.h"

#include "games/nibbles/modern.h"

TEST(computer_players_play_whole_games_alike) {
    const char *games[] = {"pong modern to=2 p1=expert p2=hard",
                           "pong modern to=3 p1=easy",
                           "nibbles duel rules=1 speed=9 p1=expert p2=expert",
                           "nibbles endless rules=1 speed=9 p1=expert apples=9",
                           "nibbles campaign rules=1 p1=easy",
                           "pong ladder level=8 p1=hard",
                           "nibbles duel rules=2 p1=expert p2=hard power-ups=on",
                           "nibbles adventure level=12 p1=expert",
                           "nibbles adventure level=11 p1=expert",
                           "nibbles duel speed=9 p1=expert p2=hard power-ups=on"};
    for (size_t i = 0; i < COUNT(games); i++) {
        Setup setup = setup_of(games[i], 100 + i);
        Twin *twin = twin_start(&setup, i % MODELS);
        while (twin->match.phase != MATCH_OVER) {
            twin_frame(twin, 0);
        }
        EXPECT_ON(twin->console, "Menu");
    }
}

// The person presses in the frame of each step, and the game is saved meanwhile.
TEST(no_frame_overruns_in_any_mode) {
    const char *games[] = {
        "pong modern p2=expert",
        "pong ladder level=8",
        "nibbles endless speed=9 apples=99 power-ups=on width=40 height=34",
        "nibbles adventure level=9",
        "nibbles campaign level=12",
        "nibbles duel speed=9 p2=expert apples=60 power-ups=on",
        "nibbles duel speed=9 p2=expert apples=99 power-ups=on width=40 height=34"};
    for (size_t i = 0; i < COUNT(games); i++) {
        static AiState ai;
        Setup setup = setup_of(games[i], 7);
        Twin *twin = twin_start(&setup, i % MODELS);
        ai_start(&ai, &setup, 0);
        ai.skill = PLAYER_EXPERT;
        for (int frame = 0; frame < 2500 && twin->match.phase < MATCH_ENDING; frame++) {
            twin_play(twin, &ai);
        }
        assert_in_range(twin->worst, 1000, FRAME_CYCLES - 1);
    }
}

// A round trip through every cell of the whole screen's field.
static uint8_t sweep(const Nibbles *nibbles) {
    int x = X_OF(nibbles->snakes[0].head);
    int y = Y_OF(nibbles->snakes[0].head);
    if (x == 0) {
        return y == 33 ? PAD_RIGHT : PAD_DOWN;
    }
    if (y % 2 == 1) {
        return x == 39 ? PAD_UP : PAD_RIGHT;
    }
    return x == 1 && y > 0 ? PAD_UP : PAD_LEFT;
}

TEST(no_frame_is_dropped_up_to_a_full_field) {
    Setup setup = setup_of("nibbles endless rules=1 speed=9 length=600 apples=99", 1);
    Twin *twin = twin_start(&setup, GAME_BOY_COLOR);
    while (twin->state->standing.result == RESULT_UNFINISHED) {
        twin_step(twin, sweep((const Nibbles *)twin->state));
    }
    assert_int_equal(twin->state->standing.result, RESULT_WON);
    EXPECT_ON(twin->console, "All eaten!");
}

// A console has one pad, so the second player's goes in where its computer player's would.
static uint16_t second_pad_address;
static uint8_t second_pad;

static uint8_t give_second_pad(Console *console, uint16_t address, uint8_t value) {
    (void)console;
    return address == second_pad_address ? second_pad : value;
}

static void play_replay(const char *path) {
    static GameState last;
    const Replay *replay = replay_from(path, &last);
    Setup setup = replay->setup;
    const Level *level = setup.level;
    for (int i = 0; level != NULL && i < setup.game->level_count; i++) {
        const Level *built_in = &setup.game->levels[i];
        setup.level = level_checksum(built_in) == level_checksum(level) ? built_in : setup.level;
    }
    setup.players[0] = PLAYER_HUMAN;
    setup.players[1] = setup_seats(&setup) > 1 ? PLAYER_EASY : PLAYER_NONE;
    assert_null(setup_validate(&setup));
    Twin *twin = twin_start(&setup, GAME_BOY);
    second_pad_address =
        symbol(setup.game->name, "shell") + symbol(setup.game->name, "at_pads") + 1;
    console_on_write(twin->console, give_second_pad);
    for (uint32_t step = 0; step < replay->steps; step++) {
        twin->match.pads[1] = second_pad = replay->history[step].pads[1];
        twin->match.undecided = 0;
        twin_step(twin, replay->history[step].pads[0]);
    }
    assert_int_equal(setup.mode->checksum(twin->state), setup.mode->checksum(&last));
}

// The other samples need a field or a level that a cartridge does not have.
TEST(the_kept_replays_run_to_their_checksums) {
    for_each_file("tests/samples/replays/pong-*.replay", play_replay);
    for_each_file("tests/samples/replays/nibbles-*.replay", play_replay);
}

static int notes;

static uint8_t count_notes(Console *console, uint16_t address, uint8_t value) {
    (void)console;
    notes += (address == 0xFF12 || address == 0xFF17 || address == 0xFF21) && value >= 0x10;
    return value;
}

static int notes_in(Console *console, uint32_t frames) {
    notes = 0;
    console_wait(console, frames);
    return notes;
}

TEST(there_is_sound_until_it_is_switched_off) {
    Console *console = console_open("pong", GAME_BOY, 1, NULL);
    console_on_write(console, count_notes);
    assert_true(notes_in(console, 200) > 15);
    console_press(console, PAD_START);
    assert_in_range(notes_in(console, 300), 4, 15);
    console_press(console, PAD_START);
    choose(console, "Menu");
    choose(console, "Options");
    choose(console, "Sound");
    EXPECT_ON(console, "Sound <off>");
    console_press(console, PAD_B);
    assert_int_equal(notes_in(console, 200), 0);
    console_press(console, PAD_START);
    assert_int_equal(notes_in(console, 300), 0);
    console_close(console);
}

TEST(an_idle_title_starts_a_demo) {
    Console *console = console_open("nibbles", GAME_BOY_COLOR, 1, NULL);
    console_wait(console, 1500);
    EXPECT_ON(console, "Score ");
    assert_true(((const Standing *)console_match(console, "at_state"))->score[0] > 0);
    console_press(console, PAD_B);
    EXPECT_ON(console, "Mode endless");
    console_close(console);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(computer_players_play_whole_games_alike),
        cmocka_unit_test(no_frame_overruns_in_any_mode),
        cmocka_unit_test(no_frame_is_dropped_up_to_a_full_field),
        cmocka_unit_test(the_kept_replays_run_to_their_checksums),
        cmocka_unit_test(there_is_sound_until_it_is_switched_off),
        cmocka_unit_test(an_idle_title_starts_a_demo),
    };
    return cmocka_run_group_tests_name("cartridge: modern", tests, NULL, NULL);
}
