// The settings file: how it reads, and what a save leaves of it.
#include "posix/settings_file.h"
#include "support/sandbox.h"

static const Port port = {0};
static char bound[64];
static ParseError error;

static bool bind(const char *action, const char *keys, char *why, size_t why_size) {
    snprintf(bound, sizeof bound, "%s", keys);
    snprintf(why, why_size, "no action %s", action);
    return strcmp(action, "pause") == 0;
}

static uint16_t *points_to_win(void) {
    static Setting setting;
    for (uint32_t i = 0; setting_at(&port, i, &setting); i++) {
        if (strcmp(setting.section, "pong.modern") == 0 && strcmp(setting.key, "to") == 0) {
            break;
        }
    }
    return setting.value;
}

static uint32_t bad_lines_in(const char *text) {
    settings_reset(&port);
    return settings_text_read(slice_of(text), &port, bind, &error);
}

static const char *after_setting_seven(void) {
    settings_file_load(&port, bind);
    settings_file_mark();
    *points_to_win() = 7;
    settings_file_save(&port);
    return contents(at_home(SETTINGS), NULL);
}

TEST(a_comment_may_follow_any_line) {
    const char *forms[] = {"[pong.modern]\nto = 5 # short", "[pong.modern]\nto = \"5\" ; quoted",
                           "[pong.modern]#a\nto = 5;short",
                           "\xEF\xBB\xBF [ Pong.Modern ] ; a\r\n\r\n\tTO:5#\r\n"};
    for (size_t i = 0; i < COUNT(forms); i++) {
        assert_int_equal(bad_lines_in(forms[i]), 0);
        assert_int_equal(*points_to_win(), 5);
    }
}

TEST(a_comment_sign_is_a_key_where_one_is_expected) {
    const char *cases[][2] = {{"[keys]\npause = #", "#"},
                              {"[keys]\npause = p, # # two", "p, #"},
                              {"[keys]\npause = = ; equals", "="},
                              {"[keys]\npause = p;one", "p"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(bad_lines_in(cases[i][0]), 0);
        assert_string_equal(bound, cases[i][1]);
    }
}

TEST(a_bad_line_gets_its_cause_and_the_next_is_read) {
    const char *cases[][2] = {{"[nibbles.endless]\nspeed = 10", "speed must be a number from 1"},
                              {"[pong.modern]\ntoo = 3", "[pong.modern] has no setting \"too\""},
                              {"[keys]\njump = j", "no action jump"},
                              {"[pong.modern]\nto =\xC2\xA0"
                               "3",
                               "the line has a no-break space"},
                              {"[twobit]\nformat = 2", "newer twobit"},
                              {"[ping]\nto = 3", "cannot stand in [ping]"},
                              {"\n[pong", "expected [section]"},
                              {"\nhello", "expected [section]"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[128];
        snprintf(text, sizeof text, "%s\n[pong.modern]\nto = 5\n", cases[i][0]);
        assert_int_equal(bad_lines_in(text), 1);
        assert_int_equal(error.line, 2);
        EXPECT_TEXT(error.cause, cases[i][1]);
        assert_int_equal(*points_to_win(), 5);
    }
}

TEST(a_save_changes_one_value_and_nothing_else) {
    const char *cases[][2] = {
        {"oops\n[pong.modern]\nto = 5# short\n", "oops\n[pong.modern]\nto = 7# short\n"},
        {"[pong.modern] ; a\r\n; to = 3\r\n", "[pong.modern] ; a\r\nto = 7\r\n; to = 3\r\n"},
        {"[pong]\n", "[pong]\n\n[pong.modern]\nto = 7\n"},
        {"[twobit]\nformat = 2\n", "[twobit]\nformat = 2\n"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        put_file(SETTINGS, cases[i][0]);
        assert_string_equal(after_setting_seven(), cases[i][1]);
    }
}

static const Level *own_level(uint8_t index) {
    static const Level levels[] = {{.name = "Orchard"}, {.name = "Room #1"}, {.name = "Room #2"}};
    return index < COUNT(levels) ? &levels[index] : NULL;
}

TEST(every_field_is_read_back_as_itself) {
    const Port with_levels = {.shelf = {own_level}};
    Setting setting;
    for (uint32_t i = 0; setting_at(&with_levels, i, &setting) && setting.level == NULL; i++) {
    }
    char text[SETTING_TEXT_CAPACITY];
    for (uint8_t number = 0; number <= setting.game->level_count + 3; number++) {
        const Level *level = settings_level_at(&with_levels.shelf, setting.game, number);
        *setting.level = level;
        setting_write(&setting, &WRITER_FOR(text));
        *setting.level = own_level(0);
        assert_true(setting_read(&setting, slice_uncommented(slice_of(text))));
        assert_ptr_equal(*setting.level, level);
    }
    assert_string_equal(text, "Room (2)");
}

TEST(a_dangling_link_is_written_through) {
    run("mkdir -p .config/twobit dotfiles && ln -s ../../dotfiles/twobit.ini " SETTINGS);
    EXPECT_TEXT(after_setting_seven(), "to = 7");
    assert_int_equal(run("test -L " SETTINGS " && test -s dotfiles/twobit.ini")->status, 0);
}

TEST(a_read_only_or_oversized_file_is_left_alone) {
    put_file(SETTINGS, "; mine\n");
    run("chmod a-w " SETTINGS);
    assert_string_equal(after_setting_seven(), "; mine\n");
    run("rm -f " SETTINGS "; yes '; comment' | head -c 300000 >" SETTINGS);
    assert_int_equal(strlen(after_setting_seven()), 300000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_comment_may_follow_any_line),
        cmocka_unit_test(a_comment_sign_is_a_key_where_one_is_expected),
        cmocka_unit_test(a_bad_line_gets_its_cause_and_the_next_is_read),
        cmocka_unit_test(every_field_is_read_back_as_itself),
        IN_SANDBOX(a_save_changes_one_value_and_nothing_else),
        IN_SANDBOX(a_dangling_link_is_written_through),
        IN_SANDBOX(a_read_only_or_oversized_file_is_left_alone),
    };
    return cmocka_run_group_tests_name("settings", tests, NULL, NULL);
}
