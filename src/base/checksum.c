#include "base/checksum.h"

static uint32_t checksum_byte(uint32_t sum, uint8_t byte) {
    return (sum ^ byte) * UINT32_C(16777619);
}

uint32_t checksum_bytes(uint32_t sum, const uint8_t *bytes, uint16_t count) {
    for (; count > 0; count--) {
        sum = checksum_byte(sum, *bytes++);
    }
    return sum;
}

uint32_t checksum_words(uint32_t sum, const uint16_t *words, uint8_t count) {
    for (; count > 0; count--, words++) {
        sum = checksum_byte(sum, (uint8_t)*words);
        sum = checksum_byte(sum, (uint8_t)(*words >> 8));
    }
    return sum;
}
