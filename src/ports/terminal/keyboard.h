// Who shares the keyboard, and how their keys are held. The controls and the hints both ask.
#ifndef PORTS_TERMINAL_KEYBOARD_H
#define PORTS_TERMINAL_KEYBOARD_H

#include <stdbool.h>
#include <stdint.h>

// How many people's keys steer just now: 0 in a menu.
uint8_t keyboard_people(void);

// Whether a key stays down until the next one, for want of releases.
bool keyboard_latches(void);

#endif
