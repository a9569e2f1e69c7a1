#include "ports/terminal/tty/clock.h"

#include <time.h>

Time time_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (Time)now.tv_sec * SECOND + now.tv_nsec;
}
