#include "base/codec.h"

bool codec_require(Codec *codec, bool condition) {
    codec->has_failed |= !condition;
    return !codec->has_failed;
}

void codec_bytes(Codec *codec, void *bytes, size_t count) {
    bool fits = codec->position <= codec->capacity && count <= codec->capacity - codec->position;
    if (codec->input != NULL && codec_require(codec, fits) && count > 0) {
        __builtin_memcpy(bytes, codec->input + codec->position, count);
    } else if (codec->input == NULL && fits && count > 0) {
        __builtin_memcpy(codec->output + codec->position, bytes, count);
    }
    codec->position += count;
}

static uint32_t transfer(Codec *codec, uint32_t number, size_t size) {
    uint8_t bytes[] = {(uint8_t)number, (uint8_t)(number >> 8), (uint8_t)(number >> 16),
                       (uint8_t)(number >> 24)};
    codec_bytes(codec, bytes, size);
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static int32_t in_range(Codec *codec, int32_t old, int32_t number, int32_t min, int32_t max) {
    return codec_require(codec, number >= min && number <= max) ? number : old;
}

void codec_u8(Codec *codec, uint8_t *number, uint8_t min, uint8_t max) {
    *number = (uint8_t)in_range(codec, *number, (uint8_t)transfer(codec, *number, 1), min, max);
}

void codec_u16(Codec *codec, uint16_t *number, uint16_t min, uint16_t max) {
    *number = (uint16_t)in_range(codec, *number, (uint16_t)transfer(codec, *number, 2), min, max);
}

void codec_u32(Codec *codec, uint32_t *number) {
    *number = transfer(codec, *number, 4);
}

void codec_i8(Codec *codec, int8_t *number, int8_t max) {
    int8_t read = (int8_t)transfer(codec, (uint8_t)*number, 1);
    *number = (int8_t)in_range(codec, *number, read, -max, max);
}

void codec_i16(Codec *codec, int16_t *number, int16_t max) {
    int16_t read = (int16_t)transfer(codec, (uint16_t)*number, 2);
    *number = (int16_t)in_range(codec, *number, read, -max, max);
}

void codec_flag(Codec *codec, bool *flag) {
    uint8_t number = *flag;
    codec_u8(codec, &number, 0, 1);
    *flag = number != 0;
}

// A generator of zeros would give zeros for ever.
void codec_random(Codec *codec, Random *random) {
    codec_u16(codec, &random->older, 0, UINT16_MAX);
    codec_u16(codec, &random->newer, 0, UINT16_MAX);
    codec_require(codec, (random->older | random->newer) != 0);
}
