// The third game, with a field and sprites together, on the cartridge port and the shell as they
// are.
#include "cartridge/twin.h"

TEST(bricks_is_played_to_its_end_on_both_consoles) {
    for (int model = 0; model < MODELS; model++) {
        Console *console = console_open("bricks", model, 1, NULL);
        const Standing *standing = (const Standing *)console_match(console, "at_state");
        const uint8_t *objects = console_objects(console);
        const Sprite *sprites = (const Sprite *)console_ram(
            console, symbol("bricks", "shell") + symbol("bricks", "at_sprites"));
        console_press(console, PAD_START);
        console_press(console, PAD_A);
        for (int frame = 0; frame < 3000 && standing->score[0] < 3; frame++) {
            console_tick(console, sprites[1].x < sprites[0].x + 10 ? PAD_LEFT : PAD_RIGHT);
        }
        console_wait(console, 4);
        EXPECT_ON(console, "Score 3");
        for (int piece = 0; piece < 3; piece++) {
            assert_int_equal(objects[4 * piece], sprites[0].y);
            assert_int_equal(objects[4 * piece + 1], sprites[0].x + 8 * piece);
        }
        for (int frame = 0; frame < 9000 && standing->result == RESULT_UNFINISHED; frame++) {
            console_tick(console, PAD_LEFT | PAD_B);
        }
        assert_int_equal(standing->result, RESULT_LOST);
        console_close(console);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bricks_is_played_to_its_end_on_both_consoles)};
    return cmocka_run_group_tests_name("cartridge: the example game", tests, NULL, NULL);
}
