// Reads text by lines and words, as people save it: with a BOM, any line ending and any case.
#ifndef BASE_READER_H
#define BASE_READER_H

#include "base/writer.h"

typedef struct {
    uint32_t line; // 0 if the cause is in no one line
    bool is_newer; // nothing is wrong but that a later twobit wrote it
    char cause[240];
} ParseError;

typedef struct {
    Slice rest;
    uint32_t line;    // the last one that was read
    uint32_t version; // from the signature
    ParseError *error;
    uint32_t line_with_no_break_space; // the latest, or 0
} Reader;

// Returns false, with the error, for a file that is not text or is larger than `limit` bytes.
bool reader_open(Reader *reader, Slice text, uint32_t limit, ParseError *error);

// The next line that says something, trimmed. In every format, ';' or '#' begins a comment that
// runs to the end of the line.
bool reader_line(Reader *reader, Slice *line);

// The same with its comment left on, for a line that may hold free text, such as a level's name.
bool reader_line_with_comment(Reader *reader, Slice *line);

// The next line as it stands, even a blank one.
bool reader_raw_line(Reader *reader, Slice *line);

// Reads a first line like "twobit replay 1", of any version up to `version`.
bool reader_signature(Reader *reader, const char *kind, uint32_t version);

// Sets the error, at the last line read, and returns false. The format is `write_text`'s.
bool reader_fail(Reader *reader, const char *format, ...);

Slice slice_of(const char *text);
Slice slice_trim(Slice text);
Slice slice_start(Slice text); // short enough to quote in a message, in whole characters
Slice slice_after(Slice text, uint32_t count);
Slice slice_uncommented(Slice line);   // trimmed
const char *slice_newline(Slice text); // the line ending that a text uses
bool slice_starts_with(Slice text, const char *prefix);
bool slice_is(Slice text, const char *word);
bool slice_number(Slice text, uint32_t base, uint32_t *number);

// Takes the first word off a text. It is empty if there is none.
Slice slice_take_word(Slice *text);

// Splits at the first separator, in either case. Without one, `before` is all and `after` is empty.
bool slice_split(Slice text, char separator, Slice *before, Slice *after);

// A size like 40x34.
bool slice_size(Slice text, uint32_t *width, uint32_t *height);

#endif
