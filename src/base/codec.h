// # Saving and loading with the same code
//
// A codec either writes numbers to bytes or reads them back, so one function that names a state's
// members does both. Numbers are little-endian. Bytes may come from anywhere: a number that is out
// of range fails the codec, and leaves its member as it was.
#ifndef BASE_CODEC_H
#define BASE_CODEC_H

#include <stdbool.h>
#include <stddef.h>

#include "base/random.h"

typedef struct {
    const uint8_t *input; // NULL when saving
    uint8_t *output;
    size_t capacity;
    size_t position; // when saving, it goes on counting past the capacity
    bool has_failed;
} Codec;

// Fails the codec unless the condition holds. Returns whether all is still well.
bool codec_require(Codec *codec, bool condition);

void codec_bytes(Codec *codec, void *bytes, size_t count);
void codec_flag(Codec *codec, bool *flag);
void codec_u8(Codec *codec, uint8_t *number, uint8_t min, uint8_t max);
void codec_u16(Codec *codec, uint16_t *number, uint16_t min, uint16_t max);
void codec_u32(Codec *codec, uint32_t *number);

// From -max to max.
void codec_i8(Codec *codec, int8_t *number, int8_t max);
void codec_i16(Codec *codec, int16_t *number, int16_t max);

void codec_random(Codec *codec, Random *random);

#endif
