#include "base/random.h"

// Neighbouring seeds must give unrelated games, so every bit is stirred into every other.
void random_seed(Random *random, uint32_t seed) {
    for (uint8_t round = 0; round < 3; round++) {
        seed = (seed + 1) * UINT32_C(0x9E3779B1);
        seed ^= seed >> 16;
    }
    if (seed == 0) {
        seed = 1; // the one state that the generator never leaves
    }
    random->older = (uint16_t)(seed >> 16);
    random->newer = (uint16_t)seed;
}

// Marsaglia's xorshift on two 16-bit words, which a Game Boy can do without multiplying. It repeats
// after 2^32 - 1 numbers.
uint16_t random_next(Random *random) {
    uint16_t newer = random->newer;
    uint16_t mixed = (uint16_t)(random->older ^ (random->older << 5));
    uint16_t next = (uint16_t)(newer ^ (newer >> 1) ^ mixed ^ (mixed >> 3));
    random->older = newer;
    random->newer = next;
    return (uint16_t)(next + newer);
}

// A remainder would favour the low numbers. Drawing again does not.
uint16_t random_below(Random *random, uint16_t bound) {
    uint16_t mask = bound - 1;
    mask |= mask >> 1;
    mask |= mask >> 2;
    mask |= mask >> 4;
    mask |= mask >> 8;
    uint16_t number;
    do {
        number = random_next(random) & mask;
    } while (number >= bound);
    return number;
}
