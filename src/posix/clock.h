// What the program asks of the system's clocks.
#ifndef POSIX_CLOCK_H
#define POSIX_CLOCK_H

#include "shell/port.h"

uint32_t seed_from_clock(void);
void clock_today(Date *date); // in the user's time zone

// From some moment in the past. It never steps back.
int64_t clock_milliseconds(void);

#endif
