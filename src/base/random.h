// A small random generator that gives the same numbers on every machine.
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint16_t older, newer;
} Random;

void random_seed(Random *random, uint32_t seed);
uint16_t random_next(Random *random);

// A number from 0 to bound - 1, each equally likely.
uint16_t random_below(Random *random, uint16_t bound);

#endif
