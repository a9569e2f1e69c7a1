// What the program asks of the system's clocks.
#ifndef POSIX_CLOCK_H
#define POSIX_CLOCK_H

#include "shell/port.h"

uint32_t seed_from_clock(void);
void clock_today(Date *date); // in the user's time zone

// In nanoseconds, from some moment in the past. It never steps back.
typedef int64_t Time;

#define MILLISECOND INT64_C(1000000)
#define SECOND (1000 * MILLISECOND)
#define NEVER INT64_MAX

Time time_now(void);
int64_t clock_milliseconds(void); // the same clock

#endif
