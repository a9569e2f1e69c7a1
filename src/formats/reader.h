// Reads text by lines and words, as people save it: with a BOM, any line ending and any case.
#ifndef FORMATS_READER_H
#define FORMATS_READER_H

#include "formats/writer.h"

typedef struct {
    uint32_t line; // 0 if the cause is in no one line
    bool is_newer; // nothing is wrong but that a later twobit wrote it
    char cause[240];
} Fault;

typedef struct {
    Slice rest;
    uint32_t line; // the last one that was read
    Fault *fault;
} Reader;

// Returns false, with the fault, for a file that is not text or is larger than `limit` bytes.
bool reader_open(Reader *reader, Slice text, uint32_t limit, Fault *fault);

// The next line as it stands; the next that is neither blank nor a comment, trimmed.
bool reader_raw_line(Reader *reader, Slice *line);
bool reader_line(Reader *reader, Slice *line);

// Reads a first line like "twobit replay 1".
bool reader_signature(Reader *reader, const char *kind, uint32_t version);

// Sets the fault, at the last line read, and returns false. The format is `write_text`'s.
bool reader_fail(Reader *reader, const char *format, ...);

Slice slice_of(const char *text);
Slice slice_trim(Slice text);
Slice slice_start(Slice text); // short enough to quote in a message
bool slice_is(Slice text, const char *word);
bool slice_number(Slice text, uint32_t base, uint32_t *number);

// Takes the first word off a text. It is empty if there is none.
Slice slice_take_word(Slice *text);

// Splits at the first separator, in either case. Without one, `before` is all and `after` is empty.
bool slice_split(Slice text, char separator, Slice *before, Slice *after);

// A size like 40x34.
bool slice_size(Slice text, uint32_t *width, uint32_t *height);

#endif
