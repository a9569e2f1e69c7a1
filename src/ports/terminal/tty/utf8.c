#include "ports/terminal/tty/utf8.h"

size_t utf8_decode(const void *text, size_t length, uint32_t *character) {
    const uint8_t *bytes = text;
    size_t needed = bytes[0] < 0xC2 || bytes[0] > 0xF4 ? 1
                    : bytes[0] < 0xE0                  ? 2
                    : bytes[0] < 0xF0                  ? 3
                                                       : 4;
    *character = needed > 1 ? bytes[0] & (0x7FU >> needed) : bytes[0] < 0x80 ? bytes[0] : 0;
    for (size_t i = 1; i < needed; i++) {
        if (i == length || (bytes[i] & 0xC0) != 0x80) {
            *character = 0;
            return i == length ? 0 : 1;
        }
        *character = *character << 6 | (bytes[i] & 0x3FU);
    }
    *character = *character <= 0x10FFFF ? *character : 0;
    return needed;
}

Utf8 utf8_encode(uint32_t character) {
    Utf8 text = {{0}};
    size_t length = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, character >>= 6) {
        text.bytes[i] = (char)(0x80 | (character & 0x3F));
    }
    text.bytes[0] = (char)(length > 1 ? (0xF00U >> length) | character : character);
    return text;
}
