// Stands in for base/checksum.c, whose multiplication of 32 bits takes 1,439 cycles for each byte.
// The prime is 2^24 + 2^8 + 147, so the same sum can be made a byte at a time.
#include "base/checksum.h"

static union {
    uint32_t whole;
    uint8_t bytes[4];
} hash;

static void add_byte(uint8_t byte) {
    static uint8_t first, second, third;
    static uint16_t carry;
    first = hash.bytes[0] ^ byte;
    second = hash.bytes[1];
    third = hash.bytes[2];
    carry = first * 147U;
    hash.bytes[0] = (uint8_t)carry;
    carry = (uint16_t)(second * 147U + first + (carry >> 8));
    hash.bytes[1] = (uint8_t)carry;
    carry = (uint16_t)(third * 147U + second + (carry >> 8));
    hash.bytes[2] = (uint8_t)carry;
    hash.bytes[3] = (uint8_t)(hash.bytes[3] * 147U + third + first + (carry >> 8));
}

uint32_t checksum_bytes(uint32_t sum, const uint8_t *bytes, uint16_t count) {
    hash.whole = sum;
    for (; count > 0; count--) {
        add_byte(*bytes++);
    }
    return hash.whole;
}

// This processor stores the low byte first, as the checksum takes it.
uint32_t checksum_words(uint32_t sum, const uint16_t *words, uint8_t count) {
    return checksum_bytes(sum, (const uint8_t *)words, 2 * count);
}
