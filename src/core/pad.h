// # The pad
//
// Everything that a player does is one byte: the eight buttons of a Game Boy. Keys, a finger, a
// computer player, a replay and a peer across the network are all just sources of that byte.
#ifndef CORE_PAD_H
#define CORE_PAD_H

#include <stdbool.h>
#include <stdint.h>

#include "base/capacity.h"

enum {
    PAD_RIGHT = 0x01,
    PAD_LEFT = 0x02,
    PAD_UP = 0x04,
    PAD_DOWN = 0x08,
    PAD_A = 0x10,
    PAD_B = 0x20,
    PAD_SELECT = 0x40,
    PAD_START = 0x80,

    PAD_ARROWS = PAD_RIGHT | PAD_LEFT | PAD_UP | PAD_DOWN,
    // Start and Select belong to the shell, and never reach a game's rules.
    PAD_GAME_BUTTONS = PAD_ARROWS | PAD_A | PAD_B
};

// What a person may ask of a match itself. Start asks for whichever fits the moment, but a request
// keeps its meaning on its way: two people who pause at once do not undo each other.
enum {
    INTENT_NONE,
    INTENT_PAUSE,
    INTENT_RESUME,
    INTENT_REMATCH,
};

// What the people did during one frame, with one pad for each seat. A keyboard can send several
// presses between two frames; its port hands them over one a frame, so that their order is kept.
typedef struct {
    uint8_t held[MAX_SEATS];    // buttons that are down
    uint8_t pressed[MAX_SEATS]; // buttons that went down in this frame
    char typed;                 // a byte of UTF-8 from a keyboard, '\b', or 0; in play too
    uint8_t intent;             // the shell sets this, and not the port
} Input;

// The buttons of all seats together.
uint8_t any_pad(const uint8_t *pads);

#endif
