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

int64_t clock_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}
