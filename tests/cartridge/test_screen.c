// What the cartridges show, against a picture painted from nothing.
#include "cartridge/twin.h"

#include "tiles/canvas.h"
#include "tiles/tiles.h"

enum { FIRST_EFFECT_OBJECT = 20, MARK_OBJECT = 23, SPARK_OBJECT = 25 };

static View view;
static Board board;

static const uint32_t *paint(const Match *match) {
    view = (View){.game = match->setup.game, .mode = match->setup.mode, .state = &match->state};
    view.mode->show(view.state, &view);
    if (view.columns > 0 && FITS_BOARD(&view)) {
        board_fill(&board, &view);
    }
    static Canvas canvas;
    canvas_paint(&canvas, &view);
    return canvas.dots[0];
}

static bool is_pixel_right(const uint32_t *pixels, const uint32_t *dots, int x, int y) {
    return ((pixels[y * 160 + x] ^ dots[2 * y * CANVAS_WIDTH + 2 * x]) & 0xF8F8F8) == 0;
}

// An animated cell may be in either frame, and a fruit is red in the middle of both.
static bool may_differ(int x, int y) {
    uint8_t art = FITS_BOARD(&view) ? *BOARD_AT(board, x / 8, y / 8) : BOARD_OUTSIDE;
    return art != BOARD_OUTSIDE && cell_art[art].is_animated &&
           (art != KIND_FRUIT || x % 8 != 4 || y % 8 != 4);
}

static void assert_field_is_shown(Twin *twin) {
    const uint32_t *pixels = console_last_pixels(twin->console);
    const uint32_t *dots = paint(&twin->match);
    for (int y = 8; y < 144; y++) {
        for (int x = 0; x < 160; x++) {
            EXPECT(is_pixel_right(pixels, dots, x, y) || may_differ(x, y),
                   "%s: pixel %d,%d is wrong in frame %u", view.mode->name, x, y, twin->frames);
        }
    }
}

TEST(the_field_on_screen_is_the_field_in_the_state) {
    const char *games[] = {
        "nibbles endless rules=1 p1=expert apples=40 width=23 height=15 walls=on",
        "nibbles endless rules=2 p1=expert width=11 height=9 power-ups=on",
        "nibbles adventure p1=expert level=12",
        "nibbles campaign rules=2 p1=hard level=2",
        "nibbles duel rules=2 p1=hard p2=easy width=16 height=12 walls=on",
        "nibbles classic apples=99 length=40"};
    for (size_t i = 0; i < COUNT(games); i++) {
        Setup setup = setup_of(games[i], 5);
        Twin *twin = twin_start(&setup, GAME_BOY_COLOR);
        console_watch(twin->console, true);
        int looks = 0;
        int calm = 0;
        for (int frame = 0; frame < 1500 && twin->match.phase < MATCH_ENDING; frame++) {
            twin_frame(twin, frame == 400 || frame == 420 ? PAD_START : 0);
            bool has_sparks = console_objects(twin->console)[4 * SPARK_OBJECT] != 0;
            calm = twin->was_in_play && !has_sparks ? calm + 1 : 0;
            if (calm > 2 && twin->match.wait == 1 && twin->state->standing.frames < 30) {
                assert_field_is_shown(twin);
                looks++;
            }
        }
        assert_true(looks > 20);
    }
}

static Point assert_head_is_shown(Twin *twin, const uint32_t *pixels, uint8_t seat) {
    const uint32_t *dots = paint(&twin->match);
    int size = FITS_BOARD(&view) ? 8 : 4;
    Point head;
    assert_true(view.mode->locate(twin->state, seat, &head));
    for (int i = 0; i < size * size; i++) {
        EXPECT(is_pixel_right(pixels, dots, head.x * size + i % size, 8 + head.y * size + i / size),
               "%s: something covers a head at %d,%d", view.mode->name, head.x, head.y);
    }
    return head;
}

static void assert_heads_are_clear(const char *words) {
    Setup setup = setup_of(words, 1);
    Twin *twin = twin_start(&setup, GAME_BOY_COLOR);
    const uint32_t *pixels = console_pixels(twin->console);
    for (uint8_t seat = 0; seat < twin->match.seat_count; seat++) {
        Point head = assert_head_is_shown(twin, pixels, seat);
        int size = FITS_BOARD(&view) ? 8 : 4;
        const uint8_t *mark = &console_objects(twin->console)[4 * MARK_OBJECT];
        EXPECT(seat > 0 || (abs(mark[1] - 1 - head.x * size) <= 8 &&
                            abs(mark[0] - 24 - head.y * size) <= 12),
               "%s: the mark is not at the player's head", words);
    }
}

TEST(the_player_is_marked_and_no_hint_or_count_covers_a_head) {
    char words[64];
    for (int level = 1; level <= 12; level++) {
        snprintf(words, sizeof words, "nibbles adventure level=%d", level);
        assert_heads_are_clear(words);
        snprintf(words, sizeof words, "nibbles campaign rules=2 level=%d", level);
        assert_heads_are_clear(words);
    }
    assert_heads_are_clear("nibbles duel rules=2");
}

TEST(the_pause_box_stays_off_the_head) {
    const char *games[] = {"nibbles endless", "nibbles endless width=40 height=34"};
    for (size_t i = 0; i < COUNT(games); i++) {
        Setup setup = setup_of(games[i], 1);
        Twin *twin = twin_start(&setup, GAME_BOY_COLOR);
        for (int step = 0; step < 45; step++) {
            twin_step(twin, step == 0 ? PAD_DOWN : 0);
        }
        for (int row = 0; row < 17; row++) {
            twin_frame(twin, PAD_START);
            EXPECT_ON(twin->console, "Resume");
            assert_head_is_shown(twin, console_last_pixels(twin->console), 0);
            twin_frame(twin, 0);
            twin_frame(twin, PAD_START);
            for (size_t step = 0; step <= i; step++) {
                twin_step(twin, 0);
            }
        }
    }
}

static void assert_starts_within(const char *words, uint32_t frames) {
    Setup setup = setup_of(words, 1);
    for (int model = 0; model < MODELS; model++) {
        Console *console = console_open(setup.game->name, model, 1, NULL);
        uint64_t before = console_clock(console);
        start_on(console, &setup);
        assert_in_range((console_clock(console) - before) / FRAME_CYCLES, 1, frames);
        console_close(console);
    }
}

TEST(a_game_is_on_screen_within_half_a_second_of_start) {
    const char *games[] = {"pong modern",          "pong ladder level=3",
                           "pong classic",         "nibbles endless rules=2",
                           "nibbles duel rules=2", "nibbles adventure level=1",
                           "nibbles classic"};
    for (size_t i = 0; i < COUNT(games); i++) {
        assert_starts_within(games[i], 30);
    }
}

TEST(the_most_crowded_levels_take_a_little_longer) {
    assert_starts_within("nibbles adventure level=12", 35);
    assert_starts_within("nibbles campaign rules=2 level=12", 44);
}

TEST(the_status_shows_every_number) {
    Setup setup = setup_of("nibbles adventure level=1 p1=expert", 1);
    Twin *twin = twin_start(&setup, GAME_BOY);
    while (twin->state->standing.score[0] < 2) {
        twin_frame(twin, 0);
    }
    console_press(twin->console, PAD_START);
    console_wait(twin->console, 10);
    EXPECT_ON(twin->console, "Score 2 W");
    EXPECT_ON(twin->console, " L3\n");
}

// The cache holds 128 letters, and dialling and scrolling come to more.
TEST(menus_stay_legible_when_the_cache_of_letters_runs_out) {
    Console *console = console_open("nibbles", GAME_BOY, 1, NULL);
    choose(console, "Options");
    point_at(console, "Field");
    uint8_t *next_tile =
        console_ram(console, symbol("nibbles", "ports.gb.screen.tilemap._next_tile"));
    *next_tile = 0xFF;
    for (int field = 0; field < 4; field++) {
        console_press(console, PAD_RIGHT);
    }
    EXPECT_ON(console, "Player 1 human \n>Field <Orchard>");
    assert_in_range(*next_tile, 0x81, 0xFE);
    console_close(console);
}

static uint32_t color_of(uint16_t color) {
    return (color & 31) << 3 | (color >> 5 & 31) << 11 | (color >> 10) << 19;
}

static bool has_color(const uint32_t *pixels, int left, int top, int size, uint32_t color) {
    for (int i = 0; i < size * size; i++) {
        if ((pixels[(top + i / size) * SUPER_WIDTH + left + i % size] & 0xF8F8F8) == color) {
            return true;
        }
    }
    return false;
}

TEST(a_super_game_boy_has_a_border_and_colours) {
    Setup setup = setup_of("pong modern", 1);
    Console *console = console_open("pong", SUPER_GAME_BOY, 1, NULL);
    assert_int_equal(console_rom(console)[0x146], 0x03); // these two unlock its commands
    assert_int_equal(console_rom(console)[0x14B], 0x33);
    EXPECT_ON(console, ">Play");
    start_on(console, &setup);
    const uint32_t *pixels = console_super_pixels(console);
    assert_true(has_color(pixels, 216, 196, 24, 0x4040F8)); // the border's apple
    for (int side = 0; side < 2; side++) {
        assert_true(has_color(pixels, SUPER_LEFT + side * 144, SUPER_TOP + 64, 16,
                              color_of(setup.game->art->palettes[1 + side].colors[3])));
    }
    console_close(console);
    setup = setup_of("nibbles endless", 1);
    Twin *twin = twin_start(&setup, SUPER_GAME_BOY);
    assert_true(has_color(console_super_pixels(twin->console), SUPER_LEFT, SUPER_TOP + 8, 136,
                          color_of(super_board_palette.colors[3])));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_field_on_screen_is_the_field_in_the_state),
        cmocka_unit_test(the_player_is_marked_and_no_hint_or_count_covers_a_head),
        cmocka_unit_test(the_pause_box_stays_off_the_head),
        cmocka_unit_test(a_super_game_boy_has_a_border_and_colours),
        cmocka_unit_test(a_game_is_on_screen_within_half_a_second_of_start),
        cmocka_unit_test(the_most_crowded_levels_take_a_little_longer),
        cmocka_unit_test(the_status_shows_every_number),
        cmocka_unit_test(menus_stay_legible_when_the_cache_of_letters_runs_out),
    };
    return cmocka_run_group_tests_name("cartridge: screen", tests, NULL, NULL);
}
