#include "base/writer.h"

#include <stddef.h>

#include "base/memory.h"
#include "base/text.h"

Slice writer_text(const Writer *writer) {
    return (Slice){writer->bytes, writer_overflowed(writer) ? 0 : writer->length};
}

bool writer_overflowed(const Writer *writer) {
    return writer->length >= writer->capacity;
}

static void grow(Writer *writer, uint32_t length) {
    uint32_t capacity = length + length / 2 + 256;
    char *bytes = capacity > length ? memory_resize(writer->bytes, capacity) : NULL;
    if (bytes != NULL) {
        writer->bytes = bytes;
        writer->capacity = capacity;
    }
    writer->grows = bytes != NULL;
}

// The bytes are written whole or not at all.
static void put(Writer *writer, const char *bytes, uint32_t count) {
    if (writer->grows && writer->length + count >= writer->capacity) {
        grow(writer, writer->length + count);
    }
    if (writer->length + count < writer->capacity) {
        __builtin_memcpy(&writer->bytes[writer->length], bytes, count);
        writer->bytes[writer->length + count] = '\0';
    }
    writer->length += count;
}

static void put_number(Writer *writer, uint32_t number, const char *symbols, uint32_t base,
                       uint8_t min_digits) {
    char digits[10];
    uint8_t count = 0;
    for (; number > 0 || count < min_digits; number /= base) {
        digits[sizeof digits - ++count] = symbols[number % base];
    }
    put(writer, &digits[sizeof digits - count], count);
}

// Control characters could drive a terminal, and those that reorder text could disguise it.
static bool is_printable(uint32_t code) {
    bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    return !is_control && !reorders && (code < 0xD800 || code > 0xDFFF) && code <= 0x10FFFF;
}

uint32_t utf8_decode(Slice text, uint32_t *code) {
    static const uint32_t min_code[] = {0, 0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)text.at[0];
    uint32_t count = lead < 0xC2 || lead > 0xF4 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    uint32_t value = count > 1 ? lead & (0x7FU >> count) : lead < 0x80 ? lead : NOT_UTF8;
    *code = NOT_UTF8;
    for (uint32_t i = 1; i < count; i++) {
        if (i == text.length || !TEXT_CONTINUES_CHARACTER(text.at[i])) {
            return i < text.length;
        }
        value = value << 6 | ((uint8_t)text.at[i] & 0x3F);
    }
    if (value < min_code[count] || value > 0x10FFFF) {
        return 1;
    }
    *code = value;
    return count;
}

void write_character(Writer *writer, uint32_t code) {
    char bytes[4];
    uint32_t count = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (uint32_t i = count - 1; i > 0; i--, code >>= 6) {
        bytes[i] = (char)(0x80 | (code & 0x3F));
    }
    bytes[0] = (char)(count > 1 ? (0xF00U >> count) | code : code);
    put(writer, bytes, count);
}

static void put_safely(Writer *writer, Slice text) {
    while (text.length > 0) {
        uint32_t code;
        uint32_t count = utf8_decode(text, &code);
        count = is_printable(code) ? count : 0;
        put(writer, count > 0 ? text.at : "?", count > 0 ? count : 1);
        count += count == 0;
        text.at += count;
        text.length -= count;
    }
}

void write_json_string(Writer *writer, Slice text) {
    put(writer, "\"", 1);
    for (uint32_t start = 0, end = 0; end <= text.length; end++) {
        char c = (char)(end < text.length ? text.at[end] : '\0');
        if (c == '\0' || c == '"' || c == '\\' || c == '\n') {
            put_safely(writer, (Slice){&text.at[start], end - start});
            put(writer, (char[]){'\\', (char)(c == '\n' ? 'n' : c)}, c != '\0' ? 2 : 0);
            start = end + 1;
        }
    }
    put(writer, "\"", 1);
}

void write_slice(Writer *writer, Slice text) {
    if (text.length > 0 && (writer->grows || writer->length + text.length < writer->capacity)) {
        put(writer, text.at, text.length);
        return;
    }
    // As many whole characters as fit.
    for (uint32_t start = 0, end = 1; start < text.length; end++) {
        if (end == text.length || !TEXT_CONTINUES_CHARACTER(text.at[end])) {
            put(writer, &text.at[start], end - start);
            start = end;
        }
    }
}

static void put_string(Writer *writer, const char *text) {
    uint32_t length = 0;
    while (text[length] != '\0') {
        length++;
    }
    write_slice(writer, (Slice){text, length});
}

// What to call a character that would not show between quotes, or NULL.
static const char *invisible_name(uint32_t code) {
    if (code == '\t') {
        return "a tab";
    }
    if (code == 0xA0 || code == 0x202F) {
        return "a no-break space";
    }
    if ((code >= 0x2000 && code <= 0x200A) || code == 0x3000) {
        return "a special space";
    }
    bool has_no_width = (code >= 0x200B && code <= 0x200F) || code == 0xFEFF || code == 0xAD;
    return has_no_width || !is_printable(code) ? "an invisible character" : NULL;
}

static void put_character_name(Writer *writer, Slice text) {
    uint32_t code;
    uint32_t count = utf8_decode(text, &code);
    if (code == NOT_UTF8) {
        put_string(writer, "a byte that is not UTF-8 (0x");
        put_number(writer, (uint8_t)text.at[0], "0123456789ABCDEF", 16, 2);
        put_string(writer, ")");
        return;
    }
    const char *name = invisible_name(code);
    if (name != NULL) {
        put_string(writer, name);
    } else {
        put_string(writer, "'");
        put(writer, text.at, count);
        put_string(writer, "'");
    }
    if (code != '\t' && (name != NULL || count > 1)) {
        put_string(writer, " (U+");
        put_number(writer, code, "0123456789ABCDEF", 16, 4);
        put_string(writer, ")");
    }
}

void write_text_from(Writer *writer, const char *format, va_list arguments) {
    put(writer, "", 0);
    for (; *format != '\0'; format++) {
        if (*format != '%') {
            put(writer, format, 1);
        } else if (*++format == 's') {
            put_string(writer, va_arg(arguments, const char *));
        } else if (*format == 'C') {
            put_character_name(writer, va_arg(arguments, Slice));
        } else if (*format == 'S') {
            put_safely(writer, va_arg(arguments, Slice));
        } else if (*format == 'c') {
            put(writer, &(char){(char)va_arg(arguments, int)}, 1);
        } else {
            bool is_hex = *format == 'x';
            put_number(writer, va_arg(arguments, uint32_t), "0123456789abcdef", is_hex ? 16 : 10,
                       is_hex ? 8 : 1);
        }
    }
}

void write_text(Writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_text_from(writer, format, arguments);
    va_end(arguments);
}
