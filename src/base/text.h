// Short lines of text, built without printf, which a cartridge has no room for.
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdbool.h>
#include <stdint.h>

#include "base/capacity.h"

// Two pictures that a text may hold among its characters.
#define TEXT_STAR "\x01"
#define TEXT_HOLLOW_STAR "\x02"

// Whether a byte of UTF-8 belongs to the character before it.
#define TEXT_CONTINUES_CHARACTER(c) (((uint8_t)(c)&0xC0) == 0x80)

// Always ends in a zero. What does not fit is left out. The games and the shell write ASCII; a
// level's name may bring UTF-8, which is never cut inside a character.
typedef struct {
    uint8_t length;
    char chars[TEXT_CAPACITY + 1];
} Text;

void text_set(Text *text, const char *chars);
void text_add(Text *text, const char *chars);
void text_add_char(Text *text, char c);
void text_add_number(Text *text, uint16_t number);
void text_add_long(Text *text, uint32_t number); // slow on a Game Boy

bool strings_equal(const char *first, const char *second);

#endif
