// The cartridges against the recordings of the originals, with real buttons.
#include "cartridge/twin.h"

#include "games/pong/classic.h"

// Between two ticks of Nibbles nothing happens, so most of its waiting is cut short.
static void follow_trace(const char *path) {
    const Trace *trace = trace_from(path);
    static int model;
    model = (model + 1) % MODELS;
    Twin *twin = twin_start(&trace->setup, model);
    uint8_t *wait = console_match(twin->console, "at_wait");
    for (uint32_t step = 0; step < trace->steps; step++) {
        if (trace->setup.mode->show_row != NULL && step > 100) {
            *wait = twin->match.wait = 2;
        }
        twin_step(twin, trace->pads[step]);
        assert_traced(trace, step, twin->state);
    }
}

TEST(every_trace_is_followed_step_for_step) {
    for_each_file(TRACES, follow_trace);
}

TEST(classic_pong_keeps_within_its_cycles) {
    enum { FRAMES = 3000, LIMIT = 1200 };
    Setup setup = setup_of("pong classic", 0);
    Twin *twin = twin_start(&setup, GAME_BOY);
    uint32_t cycles = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        cycles += twin_frame(twin, 0);
    }
    assert_in_range(cycles / FRAMES, 500, LIMIT);
}

TEST(the_ball_is_one_object_at_the_position_in_the_rules) {
    const Trace *trace = trace_from("tests/traces/pong-ceiling.trace");
    Twin *twin = twin_start(&trace->setup, GAME_BOY);
    const uint8_t *objects = console_objects(twin->console);
    twin_step(twin, trace->pads[0]);
    for (uint32_t step = 1; step < trace->steps; step++) {
        ClassicPong before = *(const ClassicPong *)twin->state;
        twin_step(twin, trace->pads[step]);
        for (int piece = 0; piece < 3; piece++) {
            assert_int_equal(objects[4 * piece], before.left_y + 16 * piece);
            assert_int_equal(objects[4 * (3 + piece)], before.right_y + 16 * piece);
        }
        assert_int_equal(objects[4 * 6], before.ball_y);
        assert_int_equal(objects[4 * 6 + 1], before.ball_x);
    }
}

TEST(a_press_shows_in_the_next_picture) {
    Setup setup = setup_of("pong classic", 0);
    Twin *twin = twin_start(&setup, GAME_BOY);
    const uint32_t *above_paddle = &console_last_pixels(twin->console)[46 * 160 + 12];
    console_watch(twin->console, true);
    twin_step(twin, 0);
    twin_frame(twin, PAD_UP);
    uint32_t before = *above_paddle;
    twin_frame(twin, 0);
    assert_int_not_equal(*above_paddle, before);
}

TEST(the_title_waits_and_select_switches_to_classic) {
    for (int model = 0; model < MODELS; model++) {
        Console *console = console_open("nibbles", model, 1, NULL);
        console_wait(console, 300);
        EXPECT_ON(console, "Mode endless");
        console_press(console, PAD_SELECT);
        EXPECT_ON(console, "Mode classic");
        point_at(console, "Length");
        for (int presses = 0; presses < 5; presses++) {
            console_press(console, PAD_LEFT);
        }
        point_at(console, "Apples");
        console_press(console, PAD_RIGHT);
        EXPECT_ON(console, "Length 99");
        EXPECT_ON(console, "Apples <2>");
        console_press(console, PAD_START);
        EXPECT_ON(console, "Score 99");
        console_wait(console, 61 * 15);
        EXPECT_ON(console, "Game over!");
        EXPECT_ON(console, "Score: ");
        console_close(console);
    }
}

TEST(the_seed_comes_from_the_timing_of_start) {
    uint32_t seeds[3];
    for (size_t i = 0; i < COUNT(seeds); i++) {
        Console *console = console_open("nibbles", GAME_BOY, 1, NULL);
        console_wait(console, 10 + i);
        console_press(console, PAD_START);
        memcpy(&seeds[i], console_match(console, "at_played_seed"), sizeof *seeds);
        console_close(console);
    }
    assert_true(seeds[0] != seeds[1] && seeds[1] != seeds[2] && seeds[0] != seeds[2]);
}

static int palettes_seen;

static uint8_t note_palette(Console *console, uint16_t address, uint8_t value) {
    (void)console;
    palettes_seen |= address == 0xFF47 ? 1 << (value >> 6) : 0;
    return value;
}

TEST(screens_fade_and_start_pauses) {
    Console *console = console_open("pong", GAME_BOY, 1, NULL);
    console_press(console, PAD_SELECT);
    console_on_write(console, note_palette);
    console_press(console, PAD_START);
    assert_int_equal(palettes_seen, 0x0F);
    console_wait(console, 80);
    console_press(console, PAD_START);
    ClassicPong paused = *(const ClassicPong *)console_match(console, "at_state");
    console_wait(console, 30);
    EXPECT_ON(console, "Paused");
    assert_memory_equal(&paused, console_match(console, "at_state"), sizeof paused);
    console_press(console, PAD_START);
    console_wait(console, 3 * FRAMES_A_COUNT + 2);
    assert_memory_not_equal(&paused, console_match(console, "at_state"), sizeof paused);
    console_close(console);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_trace_is_followed_step_for_step),
        cmocka_unit_test(classic_pong_keeps_within_its_cycles),
        cmocka_unit_test(the_ball_is_one_object_at_the_position_in_the_rules),
        cmocka_unit_test(a_press_shows_in_the_next_picture),
        cmocka_unit_test(the_title_waits_and_select_switches_to_classic),
        cmocka_unit_test(the_seed_comes_from_the_timing_of_start),
        cmocka_unit_test(screens_fade_and_start_pauses),
    };
    return cmocka_run_group_tests_name("cartridge: classic", tests, NULL, NULL);
}
