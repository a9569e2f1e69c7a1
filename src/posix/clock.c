#include "posix/clock.h"

#include <time.h>

uint32_t seed_from_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint32_t)now.tv_sec * 1000000 + (uint32_t)(now.tv_nsec / 1000);
}

void clock_today(Date *date) {
    time_t now = time(NULL);
    struct tm local = {0};
    localtime_r(&now, &local);
    *date = (Date){(uint16_t)(local.tm_year + 1900), (uint16_t)(local.tm_mon + 1),
                   (uint16_t)local.tm_mday};
}

Time time_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (Time)now.tv_sec * SECOND + now.tv_nsec;
}

int64_t clock_milliseconds(void) {
    return time_now() / MILLISECOND;
}
