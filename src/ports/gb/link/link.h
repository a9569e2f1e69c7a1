// Two consoles on a cable.
#ifndef PORTS_GB_LINK_LINK_H
#define PORTS_GB_LINK_LINK_H

#include "core/game.h"

// ## cable.c
//
// The link cable as a stream of bytes each way that either arrive right or stop. It runs from
// interrupts, so it keeps going while a screen is being drawn.
enum { CABLE_OFF, CABLE_SEEKING, CABLE_JOINED, CABLE_BROKEN, CABLE_LEFT };
enum { CABLE_RING = 32 };

typedef struct {
    uint8_t state;
    bool drives_clock;
    bool has_received; // set at every byte
    bool is_leaving;
    uint8_t sent, queued, taken, received; // counts, which index the rings
    uint8_t outgoing[CABLE_RING], incoming[CABLE_RING];
} Cable;

extern volatile Cable cable;

// Listens for the other console. `cable_call` tries once to be heard instead.
void cable_seek(void);
void cable_call(void);
void cable_stop(uint8_t state);

// Returns false if nothing has come.
bool cable_take(uint8_t *byte);
void cable_send(uint8_t byte);

void cable_on_timer(void) __critical __interrupt;
void cable_on_serial(void) __critical __interrupt;

// ## link.c
//
// A match between two consoles.

// The first of the game's modes that two can play, or NULL.
const Mode *link_mode(void);

// Looks for the other console. `seed` must differ between the two, to settle who calls first.
void link_open(const Setup *chosen, uint32_t seed);

// Before each frame, unless the cable is off.
void link_service(void);

#endif
