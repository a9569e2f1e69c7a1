// A second opinion: the cartridges in another emulator, through its libretro core.
#include <dlfcn.h>
#include <libretro-common/libretro.h>

#include "cartridge/twin.h"

static void *core;
static uint8_t buttons;
static const char *hardware;
static uint32_t pixels[160 * 144];
static int loudest, quietest;

#define CALL(name) ((__typeof__(name) *)dlsym(core, #name))

static bool answer(unsigned question, void *data) {
    struct retro_variable *variable = data;
    if (question == RETRO_ENVIRONMENT_GET_CAN_DUPE) {
        return *(bool *)data = true;
    }
    if (question == RETRO_ENVIRONMENT_GET_VARIABLE &&
        !strcmp(variable->key, "gambatte_gb_hwmode")) {
        variable->value = hardware;
        return true;
    }
    return question == RETRO_ENVIRONMENT_SET_PIXEL_FORMAT;
}

static void take_picture(const void *data, unsigned width, unsigned height, size_t pitch) {
    for (unsigned i = 0; data != NULL && i < width * height; i++) {
        pixels[i] = ((const uint16_t *)((const char *)data + i / width * pitch))[i % width];
    }
}

static size_t take_sound(const int16_t *samples, size_t frames) {
    for (size_t i = 0; i < 2 * frames; i++) {
        loudest = samples[i] > loudest ? samples[i] : loudest;
        quietest = samples[i] < quietest ? samples[i] : quietest;
    }
    return frames;
}

static void poll_nothing(void) {}

static int16_t read_button(unsigned port, unsigned device, unsigned index, unsigned id) {
    static const uint8_t bits[] = {PAD_B,    0,        PAD_SELECT, PAD_START, PAD_UP,
                                   PAD_DOWN, PAD_LEFT, PAD_RIGHT,  PAD_A};
    return (int16_t)(port == 0 && device == RETRO_DEVICE_JOYPAD && index == 0 && id < COUNT(bits) &&
                     (buttons & bits[id]));
}

static void run(uint32_t frames, uint8_t held) {
    for (buttons = held; frames > 0; frames--) {
        CALL(retro_run)();
    }
}

static void switch_on(const char *game) {
    char path[64];
    struct retro_game_info info = {.path = path};
    snprintf(path, sizeof path, BUILD "/%s.gb", game);
    info.data = contents(path, &info.size);
    core = dlopen(GAMBATTE, RTLD_NOW);
    EXPECT(core != NULL, "%s", dlerror());
    CALL(retro_set_environment)(answer);
    CALL(retro_set_video_refresh)(take_picture);
    CALL(retro_set_audio_sample_batch)(take_sound);
    CALL(retro_set_input_poll)(poll_nothing);
    CALL(retro_set_input_state)(read_button);
    CALL(retro_init)();
    assert_true(CALL(retro_load_game)(&info));
}

// Whenever the state has moved, the same pads must take a native game to the same place.
static void play(const char *game, const char *words, bool is_classic) {
    static GameState native;
    switch_on(game);
    run(100, 0);
    loudest = quietest = 0;
    run(30, is_classic ? PAD_SELECT : 0);
    EXPECT_TEXT(text_in(pixels), is_classic ? "Mode classic" : "Options");
    assert_true(loudest - quietest > 1000);
    const uint8_t *ram = CALL(retro_get_memory_data)(RETRO_MEMORY_SYSTEM_RAM);
    const uint8_t *match = ram + symbol(game, "shell") - 0xC000;
    const uint8_t *state = match + symbol(game, "at_state");
    const uint8_t *pads = match + symbol(game, "at_pads");
    assert_int_equal(ram[symbol(game, "is_color") - 0xC000], strcmp(hardware, "GBC") == 0);
    run(12, PAD_START);
    uint32_t seed;
    memcpy(&seed, match + symbol(game, "at_played_seed"), sizeof seed);
    Setup setup = setup_of(words, seed);
    game_start(&native, &setup);
    int steps_with_keys = 0;
    for (int frame = 0; frame < 900; frame++) {
        run(1, (uint8_t[]){PAD_UP, PAD_RIGHT, PAD_DOWN, PAD_RIGHT}[frame / 45 % 4]);
        if (memcmp(state, &native, setup.mode->state_size) != 0) {
            setup.mode->step(&native, pads);
            assert_memory_equal(state, &native, setup.mode->state_size);
            steps_with_keys += pads[0] != 0;
        }
    }
    assert_true(steps_with_keys > 10);
    CALL(retro_unload_game)();
    CALL(retro_deinit)();
    dlclose(core);
}

TEST(both_cartridges_boot_and_play_on_both_consoles) {
    for (int model = 0; model < MODELS; model++) {
        hardware = model == GAME_BOY ? "GB" : "GBC";
        play("pong", "pong classic", true);
        play("pong", "pong modern", false);
        play("nibbles", "nibbles classic", true);
        play("nibbles", "nibbles endless rules=2", false);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_cartridges_boot_and_play_on_both_consoles),
    };
    return cmocka_run_group_tests_name("cartridge: Gambatte", tests, NULL, NULL);
}
