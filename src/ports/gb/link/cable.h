// The link cable as a stream of bytes each way that either arrive right or stop. It runs from
// interrupts, so it keeps going while a screen is being drawn.
#ifndef PORTS_GB_LINK_CABLE_H
#define PORTS_GB_LINK_CABLE_H

#include <stdbool.h>
#include <stdint.h>

enum { CABLE_OFF, CABLE_SEEKING, CABLE_JOINED, CABLE_BROKEN, CABLE_LEFT };
enum { CABLE_RING = 64 };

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

#endif
