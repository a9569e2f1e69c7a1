// # The cartridge's loop
//
// The screen sets the pace: 59.73 times a second an interrupt wakes the processor, which runs one
// frame of the shell, draws what changed, saves a little, and halts again to spare the batteries.
//
// The interrupt comes half way down the screen, so that a step is done just before VBlank, the rest
// between two pictures in which sprites can be moved.
#include "base/memory.h"
#include "ports/gb/hardware.h"
#include "ports/gb/link/link.h"
#include "ports/gb/save/battery.h"
#include "ports/gb/screen/screen.h"
#include "ports/gb/sound.h"
#include "ports/gb/steady.h"

static Input input;

// ## Chance
//
// A Game Boy has no clock and no dice. All that it cannot foresee is when a button goes down.
static uint16_t frames, timing;

static uint32_t fresh_seed(void) {
    return (uint32_t)timing << 16 | frames;
}

// ## The pad
//
// pad.s queues its changes, and each frame takes one.
enum { RESET_BUTTONS = PAD_A | PAD_B | PAD_SELECT | PAD_START };

static void take_change(void) {
    uint8_t held = pad_take_change();
    input.pressed[0] = held & (uint8_t)~input.held[0];
    input.held[0] = held;
    steady_end();
    timing = (uint16_t)(timing * 5 + frames + DIV);
    if ((held & RESET_BUTTONS) == RESET_BUTTONS && (input.pressed[0] & RESET_BUTTONS)) {
        input.pressed[0] = 0;
        shell_close();
    }
}

// ## What the shell asks of a port
//
// A cartridge records nothing, and so needs no heap.
void *memory_resize(void *block, size_t size) {
    (void)block;
    (void)size;
    return NULL;
}

static void open_link(const Setup *setup) {
    link_open(setup, fresh_seed());
}

static const Option options[] = {[OPTION_SOUND] = {"sound", "Sound", 0, 1, 1, switch_words, NULL}};
static const PortAction actions[] = {{"Link", open_link}};

static Port port = {
    .options = options,
    .option_count = COUNT_WITHIN(options, MAX_PORT_OPTIONS),
    .actions = actions,
    .has_pad_only = true,
    .fresh_seed = fresh_seed,
    .save_settings = battery_save_settings,
};

// ## The loop
int main(void) {
    settings_reset(&port);
    battery_open();
    port.action_count = link_mode() != NULL;
    shell_open(&port);
    for (;; frames++) {
        sound_update();
        screen_update();
        battery_update();
        wait_for_frame();
        input.pressed[0] = 0;
        if (pad_changes_waiting != 0) {
            take_change();
        }
        if (cable.state != CABLE_OFF) {
            link_service();
        }
        steady_frame(&input);
    }
}
