// Time in nanoseconds, on a clock that only goes forward.
#ifndef PORTS_TERMINAL_TTY_CLOCK_H
#define PORTS_TERMINAL_TTY_CLOCK_H

#include <stdint.h>

typedef int64_t Time;

#define MILLISECOND INT64_C(1000000)
#define SECOND (1000 * MILLISECOND)
#define NEVER INT64_MAX

Time time_now(void);

#endif
