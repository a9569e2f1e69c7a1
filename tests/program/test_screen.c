// What the program shows.
#include <math.h>

#include "support/menus.h"
#include "support/terminal.h"

static const Kind plain = {80, 24, false, false};
static const Kind kitty = {80, 24, true, true};

#define FOUR_SNAKES "nibbles --mode duel --p2 hard --p3 hard --p4 hard --length 8 --seed 2"

// ## Fields
TEST(a_cell_is_two_columns_where_it_fits_and_else_half_a_block) {
    Terminal *terminal = twobit("nibbles --size small --length 6");
    await(terminal, "▂▄▆▆▆▆▆▆▆▆ :"); // a tapered tail, four more cells, and a head with eyes
    terminal = twobit("nibbles --size medium --length 10");
    AWAIT(terminal, strstr(screen_of(terminal), " ▄▄▄▄▄▄▄▄▄▄ "));
    resize(terminal, 200, 50);
    await(terminal, "▂▄▆▆▆▆▆▆▆▆▆▆▆▆▆▆▆▆ :");
}

TEST(a_folded_snake_keeps_a_gap_between_its_lanes) {
    Terminal *terminal = twobit_in(plain, "nibbles --size small --length 30 --speed 1");
    type(terminal, "sa");
    await(terminal, ": ▆▆█▌"); // the head, on its way back under the first lane
    await(terminal, "▆▆▆▆▆▆▆▖");
}

TEST(ascii_draws_the_original_letters_or_packs_them) {
    await(twobit_in((Kind){80, 50}, "snake --classic --ascii"), "@@@@@");
    await(twobit("nibbles --classic --debug"), "43210");
    await(twobit("nibbles --classic --ascii"), "\"\"\"\"\"");
    const char *screens[] = {"", "pong", FOUR_SNAKES, "nibbles --mode adventure --level 12"};
    setenv("LC_ALL", "C", true);
    for (size_t i = 0; i < COUNT(screens); i++) {
        Terminal *terminal = twobit_in(plain, screens[i]);
        for (size_t at = 0; at < terminal->length; at++) {
            assert_in_range((uint8_t)terminal->output[at], 0, 127);
        }
    }
    unsetenv("LC_ALL");
}

TEST(the_game_over_message_is_the_originals) {
    Terminal *terminal = twobit_in(plain, "nibbles --classic --length 9");
    await(terminal, "▀▀▀▀▀");
    type(terminal, "was");
    await(terminal, " Game over! Score: ");
}

TEST(the_last_apple_is_visible_and_eating_it_wins) {
    put_file("row", "size = 6x6\nstart\n######\n     @\n######\nend\n");
    Terminal *terminal = twobit("nibbles --level row --length 5 --ascii");
    await(terminal, "()@@@@@@@@>>");
    await(terminal, "You win!");
}

TEST(a_field_larger_than_the_window_scrolls_with_the_head) {
    Terminal *terminal =
        twobit_in((Kind){42, 14}, "nibbles --size 128x96 --walls --speed 9 --ascii");
    await(terminal, ",,>");
    assert_null(strstr(screen_of(terminal), "#\n"));
    await(terminal, ",,X#"); // the right wall, which was far out of sight
}

TEST(each_piece_is_marked_with_its_keys_and_no_mark_covers_a_head) {
    Terminal *terminal = twobit("nibbles --mode duel --p2 human --p3 human --p4 human --ascii");
    const char *tags[] = {" P1: WASD ", " P2: arrows ", " P3: IJKL ", " P4: 8456 "};
    for (size_t i = 0; i < COUNT(tags); i++) {
        await(terminal, tags[i]);
    }
    assert_int_equal(count_in(screen_of(terminal), "&&"), 3);
}

// ## Courts
TEST(the_ball_is_square_and_things_move_by_parts_of_a_character) {
    Terminal *terminal = twobit("pong --p1 hard --seed 1");
    VTermPos top = place_of(terminal, "P1 hard");
    await(terminal, "You are watching");
    assert_int_equal(top.row, 0);
    int width = 0;
    for (int column = 20; column < 60; column++) {
        width += cell_at(terminal, column, 11).chars[0] > 0x2580;
    }
    assert_in_range(width, 2, 3); // two columns, perhaps with half of one on each side
    await(terminal, "▐█▌");
    await(terminal, "▁▁");
    await(terminal, "▇▇");
}

TEST(play_never_clears_the_screen_and_a_pause_is_silent) {
    Terminal *terminal = twobit_in(kitty, "pong --p1 easy --p2 expert");
    const char *since = terminal->output + terminal->length;
    await_changes(terminal, 100);
    assert_null(strstr(since, "\033[2J"));
    assert_true(count_in(since, "\033[?2026l") > 0);
    assert_in_range(count_in(since, "\033[?2026h") - count_in(since, "\033[?2026l"), 0, 1);
    type(terminal, "p");
    await(terminal, "Paused");
    // Sparks may still be fading. After them comes a stretch in which nothing is sent.
    size_t length = 0;
    AWAIT(terminal, (length = terminal->length, pass(300), terminal->length == length));
}

// ## The window
TEST(pairs_match_and_have_a_legend_in_large_and_small_windows) {
    static const struct {
        Kind kind;
        const char *flags, *key, *door, *warp, *exit;
    } cases[] = {{{200, 55}, "", "▲=", "▲╬", "◇@", "◇ "},
                 {{80, 24}, "", "▲=", "▲╬", "◇@", "◇ "},
                 {{60, 16}, "", "▲", "▲", "◇", "◇"},
                 {{80, 24}, "--ascii", "b=", "#B", "1@", "1."}};
    char text[64];
    put_file("pairs", "format = 2\nspeed = 1\napples = 0\nstart\n"
                      "....................\n..b.....B....T....t.\n....................\n"
                      "....................\n..-..~..%..+..*.....\n....................\n"
                      "....................\n....................\n....................\n"
                      "....................\n....................\n....................\n"
                      "....................\n....................\n....................\n"
                      ".....@..............\n....................\nend\n");
    for (size_t i = 0; i < COUNT(cases); i++) {
        snprintf(text, sizeof text, "nibbles --level pairs %s", cases[i].flags);
        Terminal *terminal = twobit_in(cases[i].kind, text);
        const char *pairs[][2] = {{cases[i].key, "key"},
                                  {cases[i].door, "door"},
                                  {cases[i].warp, "warp"},
                                  {cases[i].exit, "exit"}};
        for (size_t p = 0; p < COUNT(pairs); p++) {
            snprintf(text, sizeof text, "%s %s", pairs[p][0], pairs[p][1]);
            await(terminal, text);
            int times = strcmp(pairs[p][0], pairs[p ^ 1][0]) == 0 ? 4 : 2;
            AWAIT(terminal, count_in(screen_of(terminal), pairs[p][0]) == times);
        }
        const char *others[] = {"shrink", "slow", "pass through", "life"};
        for (size_t o = 0; o < COUNT(others); o++) {
            await(terminal, others[o]);
        }
    }
}

TEST(a_window_too_small_pauses_and_says_what_it_needs) {
    Terminal *terminal = twobit_in(plain, "nibbles --classic");
    resize(terminal, 1, 1);
    await(terminal, "4");
    resize(terminal, 30, 10);
    await(terminal, "needs 42x14");
    resize(terminal, 80, 23);
    await(terminal, "Resume");
    await(terminal, "Score 5");
    resize(terminal, 30, 10);
    await(terminal, "too small");
    type(terminal, "q");
    assert_int_equal(await_exit(terminal), 0);
}

TEST(every_screen_can_be_drawn_at_any_size) {
    const char *screens[] = {"", "pong --mode ladder --level 8", FOUR_SNAKES,
                             "nibbles --size 128x96", "nibbles --size 6x6 --debug"};
    uint32_t seed = 1;
    for (size_t i = 0; i < COUNT(screens); i++) {
        Terminal *terminal = twobit_in(plain, screens[i]);
        for (int round = 0; round < 12; round++) {
            seed = seed * 1103515245 + 12345;
            resize(terminal, 42 + (int)(seed >> 8) % (round < 6 ? 12 : 160),
                   14 + (int)(seed >> 20) % 40);
            await(terminal, "q quit");
        }
        type(terminal, "q");
        assert_int_equal(await_exit(terminal), 0);
    }
}

TEST(a_menu_longer_than_the_window_scrolls) {
    Terminal *terminal = twobit_in((Kind){42, 14}, "");
    choose(terminal, "Nibbles");
    click_at(terminal, place_of(terminal, "Options"));
    await(terminal, "▾");
    assert_null(strstr(screen_of(terminal), "Back"));
    type(terminal, "\033[A");
    await(terminal, "▸ Back");
}

// ## Colour
TEST(without_colour_shapes_tell_the_players_apart) {
    Terminal *terminal = terminal_of_kind(plain, "NO_COLOR=1 exec twobit " FOUR_SNAKES);
    await(terminal, "quit");
    const char *screen = screen_of(terminal);
    assert_true(strstr(screen, "━━━") || strstr(screen, "┃"));
    assert_true(strstr(screen, "═══") || strstr(screen, "║"));
    assert_true(strstr(screen, "╍╍╍") || strstr(screen, "╏"));
    assert_null(strstr(terminal->output, "8;5;"));
}

// libvterm's own table of 256 colours is not xterm's, and the first 16 here are a Linux console's.
static double luminance(VTermColor color, bool is_bold) {
    int levels[] = {color.rgb.red, color.rgb.green, color.rgb.blue};
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        int index = color.indexed.idx;
        int step = (index - 16) / (int[]){36, 6, 1}[i] % 6;
        int level = VTERM_COLOR_IS_RGB(&color)         ? levels[i]
                    : index >= 232                     ? 8 + 10 * (index - 232)
                    : index >= 16                      ? (step > 0 ? 55 + 40 * step : 0)
                    : index == 3 && i == 1 && !is_bold ? 85
                                                       : 170 * (index >> i & 1) + 85 * is_bold;
        double linear = level <= 10 ? level / 3294.6 : pow((level / 255.0 + 0.055) / 1.055, 2.4);
        sum += (double[]){0.2126, 0.7152, 0.0722}[i] * linear;
    }
    return sum + 0.05;
}

static void assert_contrast(Terminal *terminal) {
    for (int i = 0; i < 80 * 24; i++) {
        VTermScreenCell cell = cell_at(terminal, i % 80, i / 80);
        VTermScreenCell ground = cell_at(terminal, 0, 23);
        uint32_t character = cell.chars[0];
        bool is_block = character >= 0x2580 && character <= 0x259F;
        double ratio =
            luminance(cell.fg, cell.attrs.bold) / luminance(is_block ? ground.bg : cell.bg, false);
        bool is_text =
            character < 0x80 && character != '\'' && character != ':' && character != '.';
        EXPECT(character <= ' ' || fmax(ratio, 1 / ratio) >= (is_text ? 4.5 : 3),
               "contrast %.2f at column %d of row %d in:\n%s", fmax(ratio, 1 / ratio), i % 80,
               i / 80, screen_of(terminal));
    }
}

TEST(text_and_pieces_stand_out_on_dark_on_light_and_on_a_console) {
    const char *screens[] = {FOUR_SNAKES, "nibbles --mode adventure --level 12",
                             "pong --mode doubles"};
    const char *settings[] = {"", "COLORTERM=truecolor", "COLORFGBG='0;15'", "TERM=linux"};
    for (size_t i = 0; i < COUNT(screens) * COUNT(settings); i++) {
        char command[256];
        snprintf(command, sizeof command, "%s exec twobit %s", settings[i % 4], screens[i / 4]);
        Terminal *terminal = terminal_of_kind((Kind){80, 24, .is_light = i % 4 == 2}, command);
        await(terminal, "quit");
        assert_contrast(terminal);
        type(terminal, "p");
        await(terminal, "Enter choose");
        assert_contrast(terminal);
        type(terminal, "q");
        assert_int_equal(await_exit(terminal), 0);
    }
}

TEST(a_light_terminal_gets_a_light_ground) {
    Terminal *terminal = twobit_in((Kind){80, 24, .is_light = true}, "pong");
    AWAIT(terminal, luminance(cell_at(terminal, 0, 23).bg, false) > 0.9);
    terminal = twobit_in((Kind){80, 24, .is_light = true}, "pong --theme dark");
    await_changes(terminal, 1);
    assert_true(luminance(cell_at(terminal, 0, 23).bg, false) < 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_TERMINAL(a_cell_is_two_columns_where_it_fits_and_else_half_a_block),
        IN_TERMINAL(a_folded_snake_keeps_a_gap_between_its_lanes),
        IN_TERMINAL(ascii_draws_the_original_letters_or_packs_them),
        IN_TERMINAL(the_game_over_message_is_the_originals),
        IN_TERMINAL(the_last_apple_is_visible_and_eating_it_wins),
        IN_TERMINAL(a_field_larger_than_the_window_scrolls_with_the_head),
        IN_TERMINAL(each_piece_is_marked_with_its_keys_and_no_mark_covers_a_head),
        IN_TERMINAL(the_ball_is_square_and_things_move_by_parts_of_a_character),
        IN_TERMINAL(play_never_clears_the_screen_and_a_pause_is_silent),
        IN_TERMINAL(pairs_match_and_have_a_legend_in_large_and_small_windows),
        IN_TERMINAL(a_window_too_small_pauses_and_says_what_it_needs),
        IN_TERMINAL(every_screen_can_be_drawn_at_any_size),
        IN_TERMINAL(a_menu_longer_than_the_window_scrolls),
        IN_TERMINAL(without_colour_shapes_tell_the_players_apart),
        IN_TERMINAL(text_and_pieces_stand_out_on_dark_on_light_and_on_a_console),
        IN_TERMINAL(a_light_terminal_gets_a_light_ground),
    };
    return cmocka_run_group_tests_name("program: screen", tests, NULL, NULL);
}
