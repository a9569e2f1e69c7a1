// # The cartridge's loop
//
// The screen sets the pace: 59.73 times a second an interrupt wakes the processor, which reads the
// pad, runs one frame of the shell, draws what changed, and halts again to spare the batteries.
//
// The interrupt comes half way down the screen, so that a step is done just before VBlank, the rest
// between two pictures in which sprites can be moved.
#include "ports/gb/battery.h"
#include "ports/gb/cable.h"
#include "ports/gb/hardware.h"
#include "ports/gb/link.h"
#include "ports/gb/screen.h"
#include "ports/gb/sound.h"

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
// Its eight buttons share four wires, a half at a time, and a button that is down reads as 0. The
// wires take a moment to settle after each switch, so the first readings are thrown away.
enum { ASK_ARROWS = 0x20, ASK_BUTTONS = 0x10, ASK_NOTHING = 0x30 };

static void read_pad(void) {
    P1 = ASK_ARROWS;
    (void)P1;
    uint8_t arrows = P1 & 0x0F;
    P1 = ASK_BUTTONS;
    (void)P1;
    (void)P1;
    (void)P1;
    (void)P1;
    uint8_t held = (uint8_t) ~(P1 << 4 | arrows);
    P1 = ASK_NOTHING;
    uint8_t pressed = held & (uint8_t)~input.held[0];
    input.pressed[0] = pressed;
    input.held[0] = held;
    if (pressed != 0) {
        timing = (uint16_t)(timing * 5 + frames + DIV);
    }
}

// ## What the shell asks of a port
static const Option options[] = {[OPTION_SOUND] = {"sound", "Sound", 0, 1, 1, switch_words}};
static const char *const actions[] = {"Link"};

static void open_link(uint8_t action, const Setup *setup) {
    (void)action;
    link_open(setup, fresh_seed());
}

static Port port = {
    .options = options,
    .option_count = sizeof options / sizeof *options,
    .actions = actions,
    .act = open_link,
    .has_pad_only = true,
    .fresh_seed = fresh_seed,
    .keep_settings = battery_keep_settings,
    .read_table = battery_read_table,
    .keep_outcome = battery_keep_outcome,
};

// ## One frame
//
// Most frames of Pong change nothing but sprites, and the VBlank interrupt moves those by itself.
static void present(void) {
    uint8_t changed = shell_view.changed;
    if (changed & (CHANGED_SOUND | CHANGED_LINES)) {
        sound_follow_view();
    } else if (sound_is_playing) {
        sound_frame();
    }
    if (screen_has_work || (changed & ~(CHANGED_SPRITES | CHANGED_SOUND))) {
        screen_draw();
    }
}

int main(void) {
    shell_default_settings();
    shell_settings.port[OPTION_SOUND] = options[OPTION_SOUND].usual;
    battery_load_settings();
    port.action_count = link_mode() < MAX_MODES;
    shell_open(&port);
    for (;; frames++) {
        present();
        wait_for_frame();
        if (field_changes_left > 0) {
            field_finish_changes();
        }
        read_pad();
        if (cable.state != CABLE_OFF) {
            link_tend();
        }
        shell_frame(&input);
    }
}
