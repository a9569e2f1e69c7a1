// Keys and text are UTF-8 whatever the locale is: over ssh it is often "C" in a UTF-8 terminal.
#ifndef PORTS_TERMINAL_TTY_UTF8_H
#define PORTS_TERMINAL_TTY_UTF8_H

#include <stddef.h>
#include <stdint.h>

// Returns the length of the first character, or 0 if it is cut short. A stray byte has length 1,
// and is character 0.
size_t utf8_decode(const void *text, size_t length, uint32_t *character);

typedef struct {
    char bytes[5];
} Utf8;
Utf8 utf8_encode(uint32_t character);

#endif
