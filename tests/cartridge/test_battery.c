// Scores, settings and suspended games through power cuts.
// `test_battery FOLDER` writes the samples of today's format instead.
#include "cartridge/twin.h"

enum { SLOT_BYTES = 80, FIRST_BANK_SLOTS = 102, OLD_SAVE_BYTES = 8192, TEXT_BYTES = 1024 };

// A countdown and five seconds of play, after which a game is kept.
enum { LONG_ENOUGH = 400 };

// ## Playing
static void start_anew(Console *console, const char *words, uint32_t seed) {
    Setup setup = setup_of(words, seed);
    start_on(console, &setup);
    console_tick(console, 0);
    if (strstr(console_text(console), "Unfinished game") != NULL) {
        choose(console, "New game");
    }
    if (*console_match(console, "at_awaits_arrow")) {
        console_press(console, PAD_UP);
    }
}

// In classic Nibbles the score is the length, and stands in the table from the first pause on.
static void play_and_leave(Console *console, const char *words, uint32_t frames) {
    start_anew(console, words, 1);
    console_wait(console, frames);
    console_press(console, PAD_START);
    console_press(console, PAD_UP);
    console_press(console, PAD_A);
}

static void open_scores(Console *console) {
    console_press(console, PAD_UP);
    console_press(console, PAD_UP);
    console_press(console, PAD_A);
}

// ## Looking at a save
typedef struct {
    char title[TEXT_BYTES], scores[TEXT_BYTES];
    uint8_t suspended[sizeof(GameState)];
} Stored;

static const Stored *stored_in(const char *game, const uint8_t *save) {
    static Stored stored;
    memset(&stored, 0, sizeof stored);
    Console *console = console_open(game, GAME_BOY, 7, save);
    snprintf(stored.title, TEXT_BYTES, "%s", console_text(console));
    open_scores(console);
    snprintf(stored.scores, TEXT_BYTES, "%s", console_text(console));
    if (strstr(stored.title, "Continue") != NULL) {
        console_press(console, PAD_B);
        choose(console, "Continue");
        EXPECT_ON(console, "Paused");
        memcpy(&stored.suspended, console_match(console, "at_state"), sizeof stored.suspended);
    }
    console_close(console);
    return &stored;
}

static uint8_t *sample(const char *name) {
    static uint8_t save[SAVE_BYTES];
    char path[64];
    size_t length;
    snprintf(path, sizeof path, "tests/samples/%s.sav", name);
    const char *bytes = contents(path, &length);
    assert_true(length == OLD_SAVE_BYTES || length == SAVE_BYTES);
    memset(save, 0xFF, sizeof save);
    memcpy(save, bytes, length);
    return save;
}

// ## Power cuts
//
// Every write of a mark, and every change from one place to another, is a cut. Within the copying
// of a record or a game, whose bytes all count alike, one in fifty or in a thousand is.
static uint8_t saves[100][SAVE_BYTES];
static size_t save_count;

static uint8_t cut_power(Console *console, uint16_t address, uint8_t value) {
    static uint16_t last, run, bank, game_bytes;
    bank = address == 0x4000 ? value : bank;
    if (address >= 0xA000 && address < 0xC000) {
        run = address == last + 1 ? run + 1 : 0;
        last = address;
        bool is_game = bank > 0 && address < 0xBC00;
        if (is_game ? game_bytes++ % 1000 == 0 : run == 0 || run == 50) {
            assert_true(save_count < COUNT(saves));
            memcpy(saves[save_count++], console_save(console), SAVE_BYTES);
        }
    }
    return value;
}

#define IS_OLD_OR_NEW(part)                                                                        \
    (!memcmp(&found->part, &old.part, sizeof old.part) ||                                          \
     !memcmp(&found->part, &new.part, sizeof new.part))

static void assert_each_cut_leaves_old_or_new(Console *console) {
    static Stored old, new;
    old = *stored_in("nibbles", saves[0]);
    new = *stored_in("nibbles", console_save(console));
    assert_true(save_count >= 4);
    for (size_t i = 1; i < save_count; i++) {
        const Stored *found = stored_in("nibbles", saves[i]);
        EXPECT(IS_OLD_OR_NEW(title) && IS_OLD_OR_NEW(scores) && IS_OLD_OR_NEW(suspended),
               "cut %zu leaves:\n%s%s", i, found->title, found->scores);
    }
    save_count = 0;
}

TEST(a_power_cut_leaves_each_thing_old_or_new) {
    Console *console = console_open("nibbles", GAME_BOY, 1, NULL);
    console_on_write(console, cut_power);
    console_press(console, PAD_SELECT);
    console_wait(console, 40);
    assert_each_cut_leaves_old_or_new(console);
    for (uint32_t game = 1; game <= 2; game++) {
        console_on_write(console, NULL);
        start_anew(console, "nibbles classic", 1);
        console_wait(console, LONG_ENOUGH + 20 * game);
        console_on_write(console, cut_power);
        console_press(console, PAD_START);
        choose(console, "Menu");
        assert_each_cut_leaves_old_or_new(console);
    }
    const Stored *stored = stored_in("nibbles", console_save(console));
    EXPECT_TEXT(stored->title, "Continue");
    EXPECT_TEXT(stored->scores, "1. YOU 5 \n2. YOU 5 \n");
    console_close(console);
}

TEST(a_power_cut_while_version_1_is_converted_loses_nothing) {
    console_on_next_power_on(cut_power);
    Console *console = console_open("nibbles", GAME_BOY, 1, sample("nibbles-1"));
    assert_each_cut_leaves_old_or_new(console);
    console_close(console);
}

TEST(noise_and_blank_memory_give_the_defaults) {
    static uint8_t save[SAVE_BYTES];
    const int fills[] = {0x00, 0xFF, 0xB1, 0xB2, -1};
    unsigned seed = 1;
    for (size_t i = 0; i < COUNT(fills); i++) {
        for (size_t at = 0; at < sizeof save; at++) {
            save[at] = fills[i] >= 0 ? fills[i] : rand_r(&seed);
        }
        const Stored *stored = stored_in("nibbles", save);
        EXPECT_TEXT(stored->title, ">Play \nMode endless \nSize small \nSpeed 4");
        EXPECT_TEXT(stored->scores, "None yet");
        Console *console = console_open("nibbles", GAME_BOY, 1, save);
        play_and_leave(console, "nibbles classic", 1);
        EXPECT_TEXT(stored_in("nibbles", console_save(console))->scores, "1. YOU 5");
        console_close(console);
    }
}

// ## Tables and settings
TEST(initials_are_dialled_and_the_record_against_a_rival_is_kept) {
    Setup setup = setup_of("pong modern to=11", 2);
    Twin *twin = twin_start(&setup, GAME_BOY_COLOR);
    while (twin->match.phase != MATCH_OVER) {
        twin_frame(twin, 0);
    }
    Console *console = twin->console;
    EXPECT_ON(console, "You lose");
    EXPECT_ON(console, "Your initials");
    const uint8_t presses[] = {PAD_UP, PAD_A, PAD_DOWN, PAD_A, PAD_UP, PAD_UP, PAD_A};
    for (size_t i = 0; i < COUNT(presses); i++) {
        console_press(console, presses[i]);
    }
    EXPECT_ON(console, "Rematch");
    const Stored *stored = stored_in("pong", console_save(console));
    EXPECT_TEXT(stored->scores, "against normal");
    EXPECT_TEXT(stored->scores, "1. ZNW ");
    EXPECT_TEXT(stored->scores, "Won 0 Lost 1");
    assert_null(strstr(stored->title, "Continue"));
}

// The computer plays the level natively, and its pads are pressed on the cartridge.
TEST(stars_unlock_the_next_level_for_good) {
    static AiState ai;
    Setup setup = setup_of("nibbles adventure level=1", 1);
    Twin *twin = twin_start(&setup, GAME_BOY);
    ai_start(&ai, &setup, 0);
    ai.skill = PLAYER_EXPERT;
    while (twin->match.state.standing.result == RESULT_UNFINISHED) {
        twin_frame(twin, 0);
        twin_step(twin, setup.mode->policy(&twin->match.state, &ai));
    }
    console_wait(twin->console, 200);
    EXPECT_ON(twin->console, "Next level");
    EXPECT_TEXT(stored_in("nibbles", console_save(twin->console))->scores, "Stars **");
    Console *console = console_open("nibbles", GAME_BOY, 1, console_save(twin->console));
    choose(console, "Mode");
    EXPECT_ON(console, "Level 2");
    console_close(console);
}

TEST(the_chosen_field_is_remembered) {
    Console *console = console_open("nibbles", GAME_BOY, 1, NULL);
    choose(console, "Options");
    choose(console, "Field");
    console_press(console, PAD_RIGHT);
    console_press(console, PAD_B);
    EXPECT_TEXT(stored_in("nibbles", console_save(console))->title, "Garden");
    console_close(console);
}

// ## Version 1
static uint8_t *old_slot_of_kind(uint8_t *save, uint8_t kind) {
    for (uint8_t *slot = save; slot < save + OLD_SAVE_BYTES - SLOT_BYTES; slot += SLOT_BYTES) {
        if (slot[0] == 0xB2 && slot[3] == 1 && slot[4] == kind) {
            return slot;
        }
    }
    fail_msg("the sample has no record of kind %d", kind);
    abort();
}

static void seal(uint8_t *slot) {
    uint8_t sum = 1;
    uint8_t sum_of_sums = 0;
    for (int i = 3; i < SLOT_BYTES; i++) {
        sum += slot[i];
        sum_of_sums += sum;
    }
    slot[1] = sum;
    slot[2] = sum_of_sums;
}

// The sample's settings, and its table for a hundred lengths; the last of endless play instead.
static uint8_t *full_old_save(void) {
    static uint8_t save[SAVE_BYTES];
    static const uint8_t endless[] = {0, 3, 7, 0, 1, 0, 40, 0, 34, 0, 5, 0, 1, 0};
    uint8_t *slot = save;
    memcpy(slot, old_slot_of_kind(sample("nibbles-1"), 1), SLOT_BYTES);
    for (int table = 1; table <= 100; table++) {
        slot += SLOT_BYTES;
        memcpy(slot, old_slot_of_kind(sample("nibbles-1"), 2), SLOT_BYTES);
        slot[7] = table;
        if (table == 100) {
            memcpy(slot + 5, endless, sizeof endless);
        }
        seal(slot);
    }
    return save;
}

TEST(saves_of_version_1_open_whole) {
    const Stored *stored = stored_in("nibbles", sample("nibbles-1"));
    EXPECT_TEXT(stored->title, "Mode classic \nLength 5");
    EXPECT_TEXT(stored->scores, "1. YOU 5 \n2. YOU 5 \n");
    stored = stored_in("pong", sample("pong-1"));
    EXPECT_TEXT(stored->scores, "1. ZNW ");
    EXPECT_TEXT(stored->scores, "Won 0 Lost 1");
    Console *console = console_open("nibbles", GAME_BOY, 1, full_old_save());
    choose(console, "Scores");
    console_press(console, PAD_LEFT);
    EXPECT_ON(console, "100 of 100");
    EXPECT_ON(console, "Endless on \nSwitchback, speed \n7, walls, 40x34");
    EXPECT_ON(console, "(rules 1)");
    console_close(console);
}

TEST(a_full_battery_refuses_new_tables_and_keeps_the_old) {
    Console *console = console_open("nibbles", GAME_BOY, 1, full_old_save());
    char words[64];
    for (uint32_t table = 0; table < 29; table++) {
        snprintf(words, sizeof words, "nibbles classic length=9 apples=%u", 2 + table);
        play_and_leave(console, words, table == 0 ? LONG_ENOUGH : 1);
    }
    start_anew(console, "nibbles classic length=9 apples=50", 1);
    console_press(console, PAD_START);
    EXPECT_ON(console, "Cannot save");
    choose(console, "Menu");
    play_and_leave(console, "nibbles classic length=5", 1);
    const Stored *stored = stored_in("nibbles", console_save(console));
    EXPECT_TEXT(stored->scores, "1 of 129");
    EXPECT_TEXT(stored->scores, "1. YOU 5 \n2. YOU 5 \n3. YOU 5 \n");
    console_close(console);
}

// ## Suspended games
static const struct {
    const char *words;
    uint32_t sample_checksum;
} suspended[] = {
    {"pong modern p2=hard", 0x1c0ad70a},
    {"pong ladder level=3", 0x82c9c7ca},
    {"pong classic", 0x83b0bae2},
    {"nibbles endless rules=2 power-ups=on apples=40", 0x220b764d},
    {"nibbles adventure level=12", 0xb9e1b9bd},
    {"nibbles campaign rules=2 level=2", 0xffee9e61},
    {"nibbles duel rules=2 p2=expert", 0x2cfa54cc},
    {"nibbles classic apples=30", 0x61215a1c},
};

static void continue_mode(Console *console, const Setup *setup) {
    const Mode *first_world =
        setup->game->modes[mode_index_of(setup->game, setup->mode)]->first_world;
    char line[32];
    snprintf(line, sizeof line, "Mode <%s>",
             mode_title(first_world != NULL ? first_world : setup->mode));
    point_at(console, "Mode");
    for (int tries = 0; tries < MAX_MODES && !strstr(console_text(console), line); tries++) {
        console_press(console, PAD_RIGHT);
    }
    EXPECT_ON(console, line);
    if (first_world != NULL) {
        choose(console, "World");
    }
    choose(console, "Continue");
    EXPECT_ON(console, "Paused");
}

// The twin never stops, so the computer players too must go on just as they would have.
TEST(start_then_power_off_suspends_a_game_exactly) {
    for (size_t i = 0; i < COUNT(suspended); i++) {
        Setup setup = setup_of(suspended[i].words, 9);
        Twin *twin = twin_start(&setup, i % MODELS);
        for (int played = 0; played < 310; played += twin->match.phase == MATCH_RUNNING) {
            twin_frame(twin, 0);
        }
        twin_frame(twin, PAD_START);
        EXPECT_ON(twin->console, "Game saved");
        Console *console = console_open(setup.game->name, GAME_BOY, 3, console_save(twin->console));
        console_close(twin->console);
        twin->console = console;
        twin->state = (const GameState *)console_match(console, "at_state");
        twin->held = 0;
        choose(console, "Continue");
        EXPECT_ON(console, "Paused");
        for (int frame = 0; frame < 400 && twin->match.phase < MATCH_ENDING; frame++) {
            twin_frame(twin, frame == 0 ? PAD_START : 0);
        }
    }
}

// A cut during a save, or at any other time, leaves a state that the game has been in, a few
// seconds before at most.
static void assert_play_is_saved(const char *words, const uint8_t *save, int seconds) {
    enum { FRAMES = 1100 };
    static uint32_t history[FRAMES];
    static AiState ai;
    Setup setup = setup_of(words, 4);
    Twin *twin = twin_start_with(&setup, GAME_BOY, save);
    ai_start(&ai, &setup, 0);
    ai.skill = PLAYER_EXPERT;
    console_on_write(twin->console, cut_power);
    int frame = 0;
    for (save_count = 0; frame < FRAMES && twin->match.phase < MATCH_ENDING; frame++) {
        twin_play(twin, &ai);
        history[frame] = setup.mode->checksum(&twin->match.state);
        if (frame % 100 == 0) {
            memcpy(saves[save_count++], console_save(twin->console), SAVE_BYTES);
        }
        for (; frame >= 700 && !twin->state->standing.result && save_count > 0; save_count--) {
            Console *later = console_open(setup.game->name, GAME_BOY, 2, saves[save_count - 1]);
            choose(later, "Continue");
            uint32_t found = setup.mode->checksum(console_match(later, "at_state"));
            int age = 0;
            while (age <= seconds * 60 && history[frame - age] != found) {
                age++;
            }
            EXPECT(age <= seconds * 60, "%s: a cut in frame %d loses more", words, frame);
            console_close(later);
        }
        save_count = 0;
    }
    EXPECT(frame > 800, "%s ended in frame %d", words, frame);
}

TEST(switching_off_in_play_loses_a_few_seconds_at_most) {
    assert_play_is_saved("pong modern p2=expert", NULL, 4);
    assert_play_is_saved("pong classic", NULL, 4);
    assert_play_is_saved("nibbles classic", NULL, 4);
    assert_play_is_saved("nibbles duel p2=expert", NULL, 5);
    assert_play_is_saved("nibbles endless speed=9 width=40 height=34", full_old_save(), 5);
    assert_play_is_saved("nibbles duel speed=8 p2=expert width=40 height=34", NULL, 5);
    assert_play_is_saved("nibbles duel speed=9 p2=expert", NULL, 5);
    assert_play_is_saved("nibbles duel speed=9 p2=expert width=40 height=34", NULL, 5);
}

TEST(it_says_which_game_would_go_and_a_brief_one_replaces_none) {
    Console *console = console_open("pong", GAME_BOY, 1, NULL);
    play_and_leave(console, "pong modern p2=hard", LONG_ENOUGH);
    play_and_leave(console, "pong modern p2=easy", 60);
    choose(console, "Play");
    EXPECT_ON(console, "singles against \nhard \n\nScore 0 - ");
    console_close(console);
}

TEST(a_suspended_games_score_stands_only_once) {
    Console *console = console_open("nibbles", GAME_BOY, 1, NULL);
    play_and_leave(console, "nibbles classic apples=600", LONG_ENOUGH);
    Console *later = console_open("nibbles", GAME_BOY, 2, console_save(console));
    choose(later, "Continue");
    console_press(later, PAD_START);
    console_wait(later, 600);
    console_press(later, PAD_START);
    const char *scores = stored_in("nibbles", console_save(later))->scores;
    EXPECT_TEXT(scores, "1. YOU ");
    EXPECT(!strstr(scores, "YOU 5") && !strstr(scores, "2. "), "%s", scores);
    console_close(console);
    console_close(later);
}

TEST(the_samples_of_version_2_have_a_game_in_every_mode) {
    for (size_t i = 0; i < COUNT(suspended); i++) {
        char name[32];
        Setup setup = setup_of(suspended[i].words, 0);
        snprintf(name, sizeof name, "%s-2", setup.game->name);
        Console *console = console_open(setup.game->name, GAME_BOY, 1, sample(name));
        continue_mode(console, &setup);
        assert_int_equal(setup.mode->checksum(console_match(console, "at_state")),
                         suspended[i].sample_checksum);
        console_close(console);
    }
    EXPECT_TEXT(stored_in("nibbles", sample("nibbles-2"))->scores,
                "Classic, length 5, \napples 30");
}

static void write_sample(const char *folder, const char *game) {
    static const uint8_t blank[SAVE_BYTES];
    Console *console = console_open(game, GAME_BOY, 1, blank);
    for (size_t i = 0; i < COUNT(suspended); i++) {
        Setup setup = setup_of(suspended[i].words, 0);
        if (strcmp(setup.game->name, game) == 0) {
            play_and_leave(console, suspended[i].words, 2 * LONG_ENOUGH);
            printf("{\"%s\", 0x%08x},\n", suspended[i].words,
                   setup.mode->checksum(console_match(console, "at_state")));
        }
    }
    char path[256];
    snprintf(path, sizeof path, "%s/%s-2.sav", folder, game);
    FILE *file = fopen(path, "wb");
    EXPECT(file != NULL && fwrite(console_save(console), SAVE_BYTES, 1, file) == 1, "%s", path);
    fclose(file);
    console_close(console);
}

int main(int argc, char **argv) {
    if (argc > 1) {
        write_sample(argv[1], "pong");
        write_sample(argv[1], "nibbles");
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_power_cut_leaves_each_thing_old_or_new),
        cmocka_unit_test(a_power_cut_while_version_1_is_converted_loses_nothing),
        cmocka_unit_test(noise_and_blank_memory_give_the_defaults),
        cmocka_unit_test(initials_are_dialled_and_the_record_against_a_rival_is_kept),
        cmocka_unit_test(stars_unlock_the_next_level_for_good),
        cmocka_unit_test(the_chosen_field_is_remembered),
        cmocka_unit_test(saves_of_version_1_open_whole),
        cmocka_unit_test(a_full_battery_refuses_new_tables_and_keeps_the_old),
        cmocka_unit_test(start_then_power_off_suspends_a_game_exactly),
        cmocka_unit_test(switching_off_in_play_loses_a_few_seconds_at_most),
        cmocka_unit_test(it_says_which_game_would_go_and_a_brief_one_replaces_none),
        cmocka_unit_test(a_suspended_games_score_stands_only_once),
        cmocka_unit_test(the_samples_of_version_2_have_a_game_in_every_mode),
    };
    return cmocka_run_group_tests_name("cartridge: battery", tests, NULL, NULL);
}
