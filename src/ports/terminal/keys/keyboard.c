#include "ports/terminal/keys/keyboard.h"

#include "ports/terminal/keys/bindings.h"
#include "ports/terminal/options.h"
#include "ports/terminal/tty/tty.h"
#include "shell/shell.h"

static bool is_person(uint8_t seat) {
    return shell.view.people >> seat & 1;
}

bool keyboard_is_shared(void) {
    return (shell.view.people & (shell.view.people - 1)) != 0;
}

static uint8_t sets_in_play(void) {
    return !keyboard_is_shared() ? 1 : is_person(2) ? KEY_SETS : 2;
}

uint8_t keyboard_sets(void) {
    return shell.view.activity == ACTIVITY_PLAYING ? sets_in_play() : 0;
}

uint8_t keyboard_seat_of(uint8_t set) {
    uint8_t seat = set;
    while (seat < MAX_SEATS - 1 && !is_person(seat)) {
        seat++;
    }
    while (seat > 0 && !is_person(seat)) {
        seat--;
    }
    return seat;
}

uint8_t keyboard_pad_of(uint8_t set) {
    return keyboard_sets() > 1 ? keyboard_seat_of(set) : 0;
}

Text keyboard_keys_of(uint8_t seat) {
    if (!is_person(seat)) {
        return (Text){0};
    }
    return bindings_arrows_name(keyboard_is_shared() ? seat : 1, sets_in_play());
}

// Without releases a second key stops the first one's repeat, so two players must latch.
bool keyboard_latches(void) {
    return !tty_features.has_releases &&
           (keyboard_is_shared() || option_value(TERMINAL_PADDLE_KEYS) == PADDLE_KEYS_LATCH);
}
