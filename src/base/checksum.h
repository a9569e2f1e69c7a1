// 32-bit FNV-1a. Each call takes the sum so far and returns the new one.
#ifndef BASE_CHECKSUM_H
#define BASE_CHECKSUM_H

#include <stdint.h>

#define CHECKSUM_START UINT32_C(2166136261)

uint32_t checksum_bytes(uint32_t sum, const uint8_t *bytes, uint16_t count);

// Each word counts as its low byte, then its high byte, on any machine.
uint32_t checksum_words(uint32_t sum, const uint16_t *words, uint8_t count);

#endif
