// Writes text into a caller's buffer. The formats also run in the browser, which has no snprintf.
#ifndef BASE_WRITER_H
#define BASE_WRITER_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *at;
    uint32_t length;
} Slice;

// `length` goes on counting past the capacity, so a writer with no buffer measures a text.
typedef struct {
    char *bytes;
    uint32_t capacity, length;
    bool grows;
} Writer;

#define WRITER_IN(start, size) ((Writer){.bytes = (start), .capacity = (size)})
#define WRITER_FOR(array) WRITER_IN(array, sizeof(array))

// One that allocates what it needs, and overflows only if memory runs out. Free its `bytes`.
#define GROWING_WRITER ((Writer){.grows = true})

// Knows %s, %c, %u, %x (8 digits), and %S: a Slice of a user's text, in which anything that is not
// printable UTF-8 becomes '?'. %C names the first character of a Slice, for a message: 'x', or
// '█' (U+2588), or a no-break space (U+00A0). The buffer always ends in a zero, and never inside a
// character.
void write_text(Writer *writer, const char *format, ...);
void write_text_from(Writer *writer, const char *format, va_list arguments);

// Writes a JSON string, with its quotes. What is not printable becomes '?', but for line breaks.
void write_json_string(Writer *writer, Slice text);

// Copies text as it is.
void write_slice(Writer *writer, Slice text);

// Decodes the first character of a text that is not empty. Returns its length in bytes, or 0 if it
// is cut short. That, and a stray byte, which has length 1, give NOT_UTF8.
#define NOT_UTF8 UINT32_MAX
uint32_t utf8_decode(Slice text, uint32_t *code);
void write_character(Writer *writer, uint32_t code);

Slice writer_text(const Writer *writer); // empty if it has overflowed
bool writer_overflowed(const Writer *writer);

#endif
