#include "base/text.h"

void text_set(Text *text, const char *chars) {
    text->length = 0;
    text_add(text, chars);
}

// Returns how many it copied.
static uint8_t copy_up_to(char *to, const char *from, uint8_t max) {
    uint8_t left = max;
    for (; left > 0 && *from != '\0'; left--) {
        *to++ = *from++;
    }
    return max - left;
}

void text_add(Text *text, const char *chars) {
    uint8_t length = text->length;
    char *end = &text->chars[length];
    uint8_t count = copy_up_to(end, chars, TEXT_CAPACITY - length);
    while (count > 0 && TEXT_CONTINUES_CHARACTER(chars[count])) {
        count--;
    }
    end[count] = '\0';
    text->length = length + count;
}

void text_add_char(Text *text, char c) {
    uint8_t length = text->length;
    if (length < TEXT_CAPACITY) {
        text->length = length + 1;
        char *end = &text->chars[length];
        end[0] = c;
        end[1] = '\0';
    }
}

// Adds the digit for a power of ten, and returns the rest of the number. It subtracts, because one
// division would take a Game Boy longer than all the digits together.
static uint16_t add_digit(Text *text, uint16_t number, uint16_t power) {
    char digit = '0';
    for (; number >= power; number -= power) {
        digit++;
    }
    text_add_char(text, digit);
    return number;
}

void text_add_number(Text *text, uint16_t number) {
    static const uint16_t powers[] = {1, 10, 100, 1000, 10000};
    uint8_t place = number < 10 ? 0 : number < 100 ? 1 : number < 1000 ? 2 : number < 10000 ? 3 : 4;
    for (; place > 0; place--) {
        number = add_digit(text, number, powers[place]);
    }
    text_add_char(text, (char)('0' + number));
}

void text_add_long(Text *text, uint32_t number) {
    for (uint32_t power = 1000000000; power > 0; power /= 10) {
        if (number >= power || power == 1) {
            text_add_char(text, (char)('0' + number / power % 10));
        }
    }
}

bool strings_equal(const char *first, const char *second) {
    while (*first != '\0' && *first == *second) {
        first++;
        second++;
    }
    return *first == *second;
}
