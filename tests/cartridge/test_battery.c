// Scores and settings through power cuts.
#include "cartridge/twin.h"

static uint8_t saves[400][SAVE_BYTES];
static size_t save_count;

static uint8_t cut_power(Console *console, uint16_t address, uint8_t value) {
    if (address >= 0xA000 && address < 0xC000) {
        assert_true(save_count < COUNT(saves));
        memcpy(saves[save_count++], console_save(console), SAVE_BYTES);
    }
    return value;
}

// In classic Nibbles the score is the length, and leaving keeps it.
static void score_and_leave(Console *console, uint32_t seed, const char *words) {
    Setup setup = setup_of(words, seed);
    start_on(console, &setup);
    console_wait(console, 1);
    console_press(console, PAD_START);
    console_press(console, PAD_DOWN);
    console_press(console, PAD_A);
}

// What the title and the scores read, on a console that has just been switched on.
static const char *stored_in(const char *game, const uint8_t *save) {
    static char text[1024];
    Console *console = console_open(game, GAME_BOY, 7, save);
    int length = snprintf(text, sizeof text, "%s", console_text(console));
    console_press(console, PAD_UP);
    console_press(console, PAD_UP);
    console_press(console, PAD_A);
    snprintf(text + length, sizeof text - length, "%s", console_text(console));
    console_close(console);
    return text;
}

static void assert_each_cut_leaves_old_or_new(Console *console) {
    char old[1024];
    char new[1024];
    snprintf(old, sizeof old, "%s", stored_in("nibbles", saves[0]));
    snprintf(new, sizeof new, "%s", stored_in("nibbles", console_save(console)));
    assert_string_not_equal(old, new);
    assert_true(save_count > 80);
    for (size_t i = 0; i < save_count; i++) {
        const char *found = stored_in("nibbles", saves[i]);
        EXPECT(!strcmp(found, old) || !strcmp(found, new), "a cut at write %zu:\n%s", i, found);
    }
    save_count = 0;
}

TEST(a_power_cut_at_any_write_leaves_the_old_save_or_the_new) {
    Console *console = console_open("nibbles", GAME_BOY, 1, NULL);
    console_on_write(console, cut_power);
    console_press(console, PAD_SELECT);
    console_wait(console, 40);
    assert_each_cut_leaves_old_or_new(console);
    for (uint32_t game = 0; game < 2; game++) {
        score_and_leave(console, game, "nibbles classic");
        assert_each_cut_leaves_old_or_new(console);
    }
    EXPECT_TEXT(stored_in("nibbles", console_save(console)), "1. YOU 5 \n2. YOU 5 \n");
    console_close(console);
}

TEST(noise_and_blank_memory_give_the_defaults) {
    static uint8_t save[SAVE_BYTES];
    const int fills[] = {0x00, 0xFF, 0xB2, -1, -1, -1};
    unsigned seed = 1;
    for (size_t i = 0; i < COUNT(fills); i++) {
        for (size_t at = 0; at < sizeof save; at++) {
            save[at] = fills[i] >= 0 ? fills[i] : rand_r(&seed);
        }
        EXPECT_TEXT(stored_in("nibbles", save), "Mode endless \nSpeed 5 \nWalls off");
        EXPECT_TEXT(stored_in("nibbles", save), "None yet");
        Console *console = console_open("nibbles", GAME_BOY, 1, save);
        console_press(console, PAD_SELECT);
        score_and_leave(console, 1, "nibbles classic");
        EXPECT_TEXT(stored_in("nibbles", console_save(console)), "1. YOU 5");
        console_close(console);
    }
}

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
    EXPECT_TEXT(stored_in("pong", console_save(console)), "1. ZNW ");
    EXPECT_TEXT(stored_in("pong", console_save(console)), "normal 0 - 1");
}

TEST(a_full_battery_refuses_new_tables_and_keeps_the_old) {
    Console *console = console_open("nibbles", GAME_BOY, 1, NULL);
    console_press(console, PAD_SELECT);
    for (uint32_t table = 0; table < 103; table++) {
        char words[64];
        snprintf(words, sizeof words, "nibbles classic length=%u", 5 + table);
        score_and_leave(console, 1, words);
    }
    score_and_leave(console, 1, "nibbles classic length=5");
    EXPECT_TEXT(stored_in("nibbles", console_save(console)), "1. YOU 5 \n2. YOU 5 \n");
    Setup setup = setup_of("nibbles classic length=200", 1);
    start_on(console, &setup);
    console_wait(console, 61 * 15 + 180);
    console_press(console, PAD_START);
    EXPECT_ON(console, "Cannot save scores");
    console_close(console);
}

TEST(saves_of_version_1_open_whole) {
    const uint8_t *save = (const uint8_t *)contents("tests/samples/nibbles-1.sav", NULL);
    memcpy(saves[0], save, SAVE_BYTES);
    memcpy(saves[1], contents("tests/samples/pong-1.sav", NULL), SAVE_BYTES);
    EXPECT_TEXT(stored_in("nibbles", saves[0]), "Mode classic \nLength 5");
    EXPECT_TEXT(stored_in("nibbles", saves[0]), "1. YOU 5 \n2. YOU 5 \n");
    EXPECT_TEXT(stored_in("pong", saves[1]), "1. ZNW ");
    EXPECT_TEXT(stored_in("pong", saves[1]), "normal 0 - 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_power_cut_at_any_write_leaves_the_old_save_or_the_new),
        cmocka_unit_test(noise_and_blank_memory_give_the_defaults),
        cmocka_unit_test(initials_are_dialled_and_the_record_against_a_rival_is_kept),
        cmocka_unit_test(a_full_battery_refuses_new_tables_and_keeps_the_old),
        cmocka_unit_test(saves_of_version_1_open_whole),
    };
    return cmocka_run_group_tests_name("cartridge: battery", tests, NULL, NULL);
}
