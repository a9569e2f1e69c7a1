// The third game, on the cartridge port and the shell as they are.
#include "cartridge/twin.h"

TEST(catch_is_played_to_its_end_on_both_consoles) {
    for (int model = 0; model < MODELS; model++) {
        Console *console = console_open("catch", model, 1, NULL);
        const Standing *standing = (const Standing *)console_match(console, "at_state");
        const Sprite *sprites = (const Sprite *)console_ram(
            console, symbol("catch", "shell_view") + symbol("catch", "at_sprites_in_view"));
        EXPECT_ON(console, "Play");
        console_press(console, PAD_START);
        for (int frame = 0; frame < 1000 && standing->score[0] < 5; frame++) {
            console_tick(console, sprites[1].y < sprites[0].y + 8 ? PAD_UP : PAD_DOWN);
        }
        EXPECT_ON(console, "Stars 5");
        for (int frame = 0; frame < 3000 && standing->result == RESULT_UNFINISHED; frame++) {
            console_tick(console, PAD_UP);
        }
        assert_int_equal(standing->result, RESULT_LOST);
        console_close(console);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(catch_is_played_to_its_end_on_both_consoles)};
    return cmocka_run_group_tests_name("cartridge: the example game", tests, NULL, NULL);
}
