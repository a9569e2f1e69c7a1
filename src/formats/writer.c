#include "formats/writer.h"

#include "core/text.h"

bool writer_overflowed(const Writer *writer) {
    return writer->length >= writer->capacity;
}

// A character is written whole or not at all.
static void put(Writer *writer, const char *bytes, uint32_t count) {
    if (writer->length + count < writer->capacity) {
        for (uint32_t i = 0; i < count; i++) {
            writer->bytes[writer->length + i] = bytes[i];
        }
        writer->bytes[writer->length + count] = '\0';
    }
    writer->length += count;
}

static void put_number(Writer *writer, uint32_t number, uint32_t base, uint8_t least_digits) {
    char digits[10];
    uint8_t count = 0;
    for (; number > 0 || count < least_digits; number /= base) {
        digits[sizeof digits - ++count] = "0123456789abcdef"[number % base];
    }
    put(writer, &digits[sizeof digits - count], count);
}

// Control characters could drive a terminal, and those that reorder text could disguise it.
static bool is_printable(uint32_t code) {
    bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    return !is_control && !reorders && (code < 0xD800 || code > 0xDFFF) && code <= 0x10FFFF;
}

// The bytes of the first character, or 0 if it is not printable UTF-8.
static uint32_t printable_length(Slice text) {
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)text.at[0];
    uint32_t count = lead < 0x80 ? 1 : lead < 0xC0 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (count == 0 || count > text.length || lead >= 0xF8) {
        return 0;
    }
    uint32_t code = count == 1 ? lead : lead & (0x7FU >> count);
    for (uint32_t i = 1; i < count; i++) {
        if (!TEXT_CONTINUES_CHARACTER(text.at[i])) {
            return 0;
        }
        code = code << 6 | ((uint8_t)text.at[i] & 0x3F);
    }
    return code >= least_code[count] && is_printable(code) ? count : 0;
}

static void put_safely(Writer *writer, Slice text) {
    while (text.length > 0) {
        uint32_t count = printable_length(text);
        put(writer, count > 0 ? text.at : "?", count > 0 ? count : 1);
        count += count == 0;
        text.at += count;
        text.length -= count;
    }
}

void write_text_from(Writer *writer, const char *format, va_list arguments) {
    put(writer, "", 0);
    for (; *format != '\0'; format++) {
        if (*format != '%') {
            put(writer, format, 1);
        } else if (*++format == 's') {
            for (const char *c = va_arg(arguments, const char *); *c != '\0'; c++) {
                put(writer, c, 1);
            }
        } else if (*format == 'S') {
            put_safely(writer, va_arg(arguments, Slice));
        } else if (*format == 'c') {
            put(writer, &(char){(char)va_arg(arguments, int)}, 1);
        } else {
            bool is_hex = *format == 'x';
            put_number(writer, va_arg(arguments, uint32_t), is_hex ? 16 : 10, is_hex ? 8 : 1);
        }
    }
}

void write_text(Writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_text_from(writer, format, arguments);
    va_end(arguments);
}
