// The pad and the text, in the screen's time rather than the cartridge's.
#include "cartridge/twin.h"

#include "tiles/tiles.h"

enum { TEXT_BYTES = 400 };

static void hold(Console *console, uint8_t buttons, int pictures) {
    for (; pictures > 0; pictures--) {
        console_next_picture(console, buttons);
    }
}

static void tap(Console *console, uint8_t buttons, int down, int up) {
    hold(console, buttons, down);
    hold(console, 0, up);
}

TEST(every_tap_counts_however_quick) {
    static const int rhythms[][2] = {{5, 10}, {2, 2}, {1, 1}};
    char wanted[TEXT_BYTES];
    Console *console = console_open("nibbles", GAME_BOY, 1, NULL);
    point_at(console, "Mode");
    for (int taps = 0; taps < 3; taps++) {
        console_press(console, PAD_RIGHT);
    }
    snprintf(wanted, sizeof wanted, "%s", console_text(console));
    console_close(console);
    for (size_t i = 0; i < COUNT(rhythms); i++) {
        console = console_open("nibbles", i % MODELS, 1, NULL);
        tap(console, PAD_DOWN, rhythms[i][0], rhythms[i][1]);
        for (int taps = 0; taps < 3; taps++) {
            tap(console, PAD_RIGHT, rhythms[i][0], rhythms[i][1]);
        }
        hold(console, 0, 40);
        assert_string_equal(console_text(console), wanted);
        console_close(console);
    }
}

TEST(all_four_buttons_go_to_the_title_and_keep_the_game) {
    Setup setup = setup_of("pong modern", 1);
    Console *console = console_open("pong", GAME_BOY, 1, NULL);
    start_on(console, &setup);
    console_wait(console, 420);
    hold(console, PAD_SELECT | PAD_START, 3);
    hold(console, PAD_SELECT | PAD_START | PAD_B, 3);
    tap(console, PAD_SELECT | PAD_START | PAD_B | PAD_A, 60, 10);
    EXPECT_ON(console, "Continue");
    choose(console, "Options");
    tap(console, PAD_SELECT | PAD_START | PAD_B | PAD_A, 60, 10);
    EXPECT_ON(console, "Scores");
    console_close(console);
}

// ## Whole text
//
// Every picture after a press has the old text or the new. Returns how many have the old.
static int pictures_until_shown(Console *console, uint8_t buttons) {
    enum { PICTURES = 30 };
    static char texts[PICTURES][TEXT_BYTES];
    hold(console, 0, 3);
    for (int i = 0; i < PICTURES; i++) {
        snprintf(texts[i], TEXT_BYTES, "%s",
                 text_in(console_next_picture(console, i == 1 ? buttons : 0)));
    }
    int old = 0;
    for (int i = 1; i < PICTURES; i++) {
        const char *menu = strchr(texts[i], '>'); // the title's picture twinkles
        bool is_old = menu != NULL && strcmp(menu, strchr(texts[0], '>')) == 0;
        EXPECT(is_old || (menu != NULL && strcmp(menu, strchr(texts[PICTURES - 1], '>')) == 0),
               "half drawn:\n%s", texts[i]);
        old += is_old;
    }
    return old;
}

TEST(a_change_in_a_menu_shows_soon_and_all_at_once) {
    for (int model = 0; model < MODELS; model++) {
        Console *console = console_open("nibbles", model, 1, NULL);
        assert_in_range(pictures_until_shown(console, PAD_DOWN), 1, 4);
        for (int mode = 0; mode < 5; mode++) {
            assert_in_range(pictures_until_shown(console, PAD_RIGHT), 1, 10);
        }
        choose(console, "Options");
        for (int row = 0; row < 5; row++) {
            assert_in_range(pictures_until_shown(console, PAD_DOWN), 1, 6);
        }
        console_close(console);
    }
}

// Over a bitmap, a line may be blank for a moment.
TEST(a_box_over_a_game_has_whole_words_only) {
    const char *games[] = {"nibbles endless", "nibbles classic", "pong modern"};
    const char *words[] = {"Paused", "Resume", "Menu"};
    const uint8_t presses[] = {PAD_START, PAD_DOWN, PAD_UP, PAD_START};
    for (size_t i = 0; i < COUNT(games); i++) {
        Setup setup = setup_of(games[i], 1);
        Console *console = twin_start(&setup, i % MODELS)->console;
        int seen = 0;
        for (int picture = 0; picture < 4 * 30; picture++) {
            const char *text = text_in(
                console_next_picture(console, picture % 30 == 2 ? presses[picture / 30] : 0));
            for (size_t w = 0; w < COUNT(words); w++) {
                char start[3] = {words[w][0], words[w][1], '\0'};
                bool has_part = strstr(text, words[w] + strlen(words[w]) - 3) != NULL ||
                                (w != 1 && strstr(text, start) != NULL);
                EXPECT(!has_part || strstr(text, words[w]) != NULL, "half drawn:\n%s", text);
                seen += has_part;
            }
        }
        assert_true(seen > 150);
    }
}

// The second has a bitmap, where the bar is blank for a moment.
TEST(a_level_that_waits_shows_its_name_and_then_its_numbers) {
    const char *games[][2] = {{"nibbles adventure level=5", "Pantry"},
                              {"nibbles campaign level=9", "Manor"}};
    for (size_t i = 0; i < COUNT(games); i++) {
        Setup setup = setup_of(games[i][0], 1);
        Console *console = twin_start(&setup, GAME_BOY)->console;
        EXPECT_ON(console, games[i][1]);
        bool has_asked = false;
        for (int picture = 0; picture < 400 && !has_asked; picture++) {
            const char *text = text_in(console_next_picture(console, 0));
            has_asked = strstr(text, "Press an arrow") != NULL;
            EXPECT(has_asked || strstr(text, "Press") == NULL, "half drawn:\n%s", text);
        }
        assert_true(has_asked);
        tap(console, PAD_UP, 2, 6);
        EXPECT_ON(console, "Score 0");
    }
}

static void add_status(const Match *match, char *statuses) {
    static View view;
    uint8_t letters[TILE_COLUMNS];
    char line[TILE_COLUMNS + 3] = "\n";
    char *end = line + 1;
    view = (View){.mode = match->setup.mode};
    view.mode->show(&match->state, &view);
    letters_of_status(&view, 0, letters);
    for (int x = 0; x < TILE_COLUMNS; x++) {
        char letter = text_of_glyph(letters[x] - LETTER_SPACE - ON_BAR);
        if (letter != ' ' || end[-1] > ' ') {
            *end++ = letter;
        }
    }
    *end = '\n';
    if (strstr(statuses, line) == NULL) {
        strcat(statuses, line); // NOLINT: there is room for one in every frame
    }
}

TEST(the_status_changes_all_at_once) {
    enum { FRAMES = 1500 };
    const char *games[] = {"nibbles endless p1=expert speed=8 apples=60",
                           "nibbles endless p1=expert speed=9 apples=99 width=40 height=34"};
    for (size_t i = 0; i < COUNT(games); i++) {
        static char statuses[(FRAMES + 20) * (TILE_COLUMNS + 2)];
        Setup setup = setup_of(games[i], 1);
        Twin *twin = twin_start(&setup, i % MODELS);
        statuses[0] = '\0';
        for (int frame = 0; frame < FRAMES + 10; frame++) {
            add_status(&twin->match, statuses);
            match_frame(&twin->match, &(Input){0});
        }
        char last[TILE_COLUMNS + 3] = "";
        int changes = 0;
        hold(twin->console, 0, 2);
        for (int frame = 0; frame < FRAMES && !twin->state->standing.result; frame++) {
            char line[TILE_COLUMNS + 3];
            const char *text = text_in(console_next_picture(twin->console, 0));
            snprintf(line, sizeof line, "\n%.*s\n", (int)strcspn(text, "\n"), text);
            bool has_sparks = strchr(line, '~') != NULL;
            EXPECT(has_sparks || strstr(statuses, line) != NULL, "half drawn:%s", line);
            changes += strcmp(line, last) != 0;
            memcpy(last, line, sizeof line);
        }
        assert_true(changes > 15);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tap_counts_however_quick),
        cmocka_unit_test(all_four_buttons_go_to_the_title_and_keep_the_game),
        cmocka_unit_test(a_change_in_a_menu_shows_soon_and_all_at_once),
        cmocka_unit_test(a_box_over_a_game_has_whole_words_only),
        cmocka_unit_test(a_level_that_waits_shows_its_name_and_then_its_numbers),
        cmocka_unit_test(the_status_changes_all_at_once),
    };
    return cmocka_run_group_tests_name("cartridge: presses", tests, NULL, NULL);
}
