// Which key does what.
#ifndef PORTS_TERMINAL_KEYS_BINDINGS_H
#define PORTS_TERMINAL_KEYS_BINDINGS_H

#include "base/text.h"
#include "ports/terminal/tty/decoder.h"

// There are four sets of keys. In each, the buttons are in the order of the pad's bits.
enum { KEY_SETS = 4 };
enum { BUTTON_RIGHT, BUTTON_LEFT, BUTTON_UP, BUTTON_DOWN, BUTTON_A, BUTTON_B, BUTTONS };

// An action is a button of a set, or a command.
typedef uint8_t Action;
#define ACTION_OF(set, button) ((Action)((set)*BUTTONS + (button)))
enum {
    ACTION_CHOOSE = KEY_SETS * BUTTONS,
    ACTION_PAUSE,
    ACTION_BACK,
    ACTION_QUIT,
    ACTION_COPY,
    ACTION_NONE
};

// Gives an action, such as "p1-up", a list of keys, such as "w, k". On a mistake it changes
// nothing and returns false, and `why` says what is allowed.
bool bindings_set(const char *action, const char *keys, char *why, size_t why_size);

// What a key does while so many sets are in use: see `keyboard_sets`.
Action bindings_action(TtyEvent event, uint8_t sets);

// The first key of an action; and a set's arrows, as "WASD" or "arrows" if they are those.
Text bindings_key_name(Action action, uint8_t sets);
Text bindings_arrows_name(uint8_t set, uint8_t sets);

#endif
