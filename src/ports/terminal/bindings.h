// Which key does what.
#ifndef PORTS_TERMINAL_BINDINGS_H
#define PORTS_TERMINAL_BINDINGS_H

#include "formats/writer.h"

// Each side's four arrows are in the order of the pad's bits.
typedef enum {
    ACTION_P1_RIGHT,
    ACTION_P1_LEFT,
    ACTION_P1_UP,
    ACTION_P1_DOWN,
    ACTION_P2_RIGHT,
    ACTION_P2_LEFT,
    ACTION_P2_UP,
    ACTION_P2_DOWN,
    ACTION_CHOOSE,
    ACTION_PAUSE,
    ACTION_BACK,
    ACTION_QUIT,
    ACTION_NONE
} Action;

Action action_of(uint16_t code);

// Writes the first key of an action; of a side's arrows, as "WASD" or "arrows" if they are those.
void write_key_of(Action action, Writer *writer);
void write_arrows_of(uint8_t side, Writer *writer);

#endif
