// Who shares the keyboard, and how their keys are held. The controls and the hints both ask.
#ifndef PORTS_TERMINAL_KEYS_KEYBOARD_H
#define PORTS_TERMINAL_KEYS_KEYBOARD_H

#include "base/text.h"

bool keyboard_is_shared(void);

// How many sets of keys steer just now: 0 in a menu, 1 for a person alone, who may use any.
uint8_t keyboard_sets(void);

// The seat that a set of keys steers: its own, or else the nearest that has a person. A person
// alone has pad 0, whatever their seat.
uint8_t keyboard_seat_of(uint8_t set);
uint8_t keyboard_pad_of(uint8_t set);

// The name of the keys that steer a seat; empty if nobody here does.
Text keyboard_keys_of(uint8_t seat);

// Whether an arrow stays down until the next one, for want of releases.
bool keyboard_latches(void);

#endif
