#include "core/text.h"

#include <stdbool.h>

void text_set(Text *text, const char *chars) {
    text->length = 0;
    text_add(text, chars);
}

void text_add(Text *text, const char *chars) {
    uint8_t length = text->length;
    char *end = &text->chars[length];
    while (*chars != '\0' && length < TEXT_CAPACITY) {
        *end++ = *chars++;
        length++;
    }
    while (TEXT_CONTINUES_CHARACTER(*chars) && length > text->length) {
        chars--;
        end--;
        length--;
    }
    *end = '\0';
    text->length = length;
}

void text_add_char(Text *text, char c) {
    if (text->length < TEXT_CAPACITY) {
        text->chars[text->length++] = c;
        text->chars[text->length] = '\0';
    }
}

// Subtracts instead of dividing: one division takes a Game Boy as long as all of this.
void text_add_number(Text *text, uint16_t number) {
    static const uint16_t powers[] = {10000, 1000, 100, 10};
    bool has_begun = false;
    for (uint8_t i = 0; i < 4; i++) {
        uint16_t power = powers[i];
        char digit = '0';
        while (number >= power) {
            number -= power;
            digit++;
            has_begun = true;
        }
        if (has_begun) {
            text_add_char(text, digit);
        }
    }
    text_add_char(text, (char)('0' + number));
}
