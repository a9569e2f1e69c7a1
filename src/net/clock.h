// The protocol's time, in milliseconds. It stands still while the program does, so that a laptop's
// sleep or a hidden tab does not count as the other side's silence.
#ifndef NET_CLOCK_H
#define NET_CLOCK_H

#include <stdint.h>

enum {
    FRAME_MICROSECONDS = 16743,
    LONGEST_TICK = 500,
    SILENCE_SHOWN = 600,
    SILENCE_FATAL = 10000,
    GREETING_TIME = 5000,
};

typedef struct {
    uint32_t now;
    uint32_t reading; // of the port's clock, at the last tick
} Clock;

// Returns how far it moved.
static inline uint32_t clock_tick(Clock *clock, uint32_t reading) {
    uint32_t elapsed = reading - clock->reading;
    elapsed = elapsed < LONGEST_TICK ? elapsed : LONGEST_TICK;
    clock->reading = reading;
    clock->now += elapsed;
    return elapsed;
}

#endif
