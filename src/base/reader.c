#include "base/reader.h"

#include "base/text.h"

enum { EXCERPT_BYTES = 40 };

static char lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

Slice slice_after(Slice text, uint32_t count) {
    return (Slice){text.at + count, text.length - count};
}

Slice slice_of(const char *text) {
    uint32_t length = 0;
    while (text[length] != '\0') {
        length++;
    }
    return (Slice){text, length};
}

Slice slice_trim(Slice text) {
    while (text.length > 0 && is_blank(text.at[0])) {
        text = slice_after(text, 1);
    }
    while (text.length > 0 && is_blank(text.at[text.length - 1])) {
        text.length--;
    }
    return text;
}

Slice slice_start(Slice text) {
    uint32_t length = text.length < EXCERPT_BYTES ? text.length : EXCERPT_BYTES;
    while (length > 0 && length < text.length && TEXT_CONTINUES_CHARACTER(text.at[length])) {
        length--;
    }
    return (Slice){text.at, length};
}

bool slice_starts_with(Slice text, const char *prefix) {
    uint32_t length = slice_of(prefix).length;
    return text.length >= length && slice_is((Slice){text.at, length}, prefix);
}

static bool slice_contains(Slice text, const char *part) {
    for (uint32_t i = 0; i < text.length; i++) {
        if (text.at[i] == part[0] && slice_starts_with(slice_after(text, i), part)) {
            return true;
        }
    }
    return false;
}

const char *slice_newline(Slice text) {
    return slice_split(text, '\r', &(Slice){0}, &(Slice){0}) ? "\r\n" : "\n";
}

Slice slice_uncommented(Slice line) {
    uint32_t end = 0;
    while (end < line.length && line.at[end] != ';' && line.at[end] != '#') {
        end++;
    }
    return slice_trim((Slice){line.at, end});
}

bool slice_is(Slice text, const char *word) {
    for (uint32_t i = 0; i < text.length; i++) {
        if (word[i] == '\0' || lower(text.at[i]) != lower(word[i])) {
            return false;
        }
    }
    return word[text.length] == '\0';
}

bool slice_number(Slice text, uint32_t base, uint32_t *number) {
    *number = 0;
    for (uint32_t i = 0; i < text.length; i++) {
        char c = lower(text.at[i]);
        uint32_t digit = c >= '0' && c <= '9' ? (uint32_t)(c - '0')
                         : c >= 'a'           ? (uint32_t)(c - 'a' + 10)
                                              : base;
        if (digit >= base || *number > (UINT32_MAX - digit) / base) {
            return false;
        }
        *number = *number * base + digit;
    }
    return text.length > 0;
}

Slice slice_take_word(Slice *text) {
    while (text->length > 0 && is_blank(text->at[0])) {
        *text = slice_after(*text, 1);
    }
    Slice word = {text->at, 0};
    while (word.length < text->length && !is_blank(word.at[word.length])) {
        word.length++;
    }
    *text = slice_after(*text, word.length);
    return word;
}

bool slice_split(Slice text, char separator, Slice *before, Slice *after) {
    uint32_t at = 0;
    while (at < text.length && lower(text.at[at]) != separator) {
        at++;
    }
    *before = slice_trim((Slice){text.at, at});
    *after = slice_trim(slice_after(text, at < text.length ? at + 1 : at));
    return at < text.length;
}

bool slice_size(Slice text, uint32_t *width, uint32_t *height) {
    Slice left;
    Slice right;
    return slice_split(text, 'x', &left, &right) && slice_number(left, 10, width) &&
           slice_number(right, 10, height);
}

bool reader_fail(Reader *reader, const char *format, ...) {
    Writer writer = WRITER_FOR(reader->error->cause);
    va_list arguments;
    va_start(arguments, format);
    write_text_from(&writer, format, arguments);
    va_end(arguments);
    // It comes with text from a web page, and cannot be seen in an editor.
    if (reader->line > 0 && reader->line == reader->line_with_no_break_space &&
        !slice_contains(slice_of(reader->error->cause), "no-break")) {
        write_text(&writer, "; the line has a no-break space");
    }
    reader->error->line = reader->line;
    return false;
}

static const char *why_not_text(Slice text) {
    if (slice_starts_with(text, "\xFF\xFE") || slice_starts_with(text, "\xFE\xFF")) {
        return "this is UTF-16 text: save it as UTF-8";
    }
    return slice_starts_with(text, "\x89PNG") ? "this is a PNG picture, not a text file"
                                              : "this is not a text file: it holds zero bytes";
}

bool reader_open(Reader *reader, Slice text, uint32_t limit, ParseError *error) {
    *reader = (Reader){.rest = text, .error = error};
    error->is_newer = false;
    if (text.length > limit) {
        return reader_fail(reader, "the file is larger than the limit of %u KiB", limit / 1024);
    }
    for (uint32_t i = 0; i < text.length; i++) {
        if (text.at[i] == '\0') {
            return reader_fail(reader, "%s", why_not_text(text));
        }
    }
    if (slice_starts_with(text, "\xEF\xBB\xBF")) {
        reader->rest = slice_after(text, 3);
    }
    return true;
}

bool reader_raw_line(Reader *reader, Slice *line) {
    Slice rest = reader->rest;
    if (rest.length == 0) {
        return false;
    }
    uint32_t end = 0;
    while (end < rest.length && rest.at[end] != '\n' && rest.at[end] != '\r') {
        end++;
    }
    *line = (Slice){rest.at, end};
    end += end < rest.length && rest.at[end] == '\r';
    end += end < rest.length && rest.at[end] == '\n';
    reader->rest = slice_after(rest, end);
    reader->line++;
    if (slice_contains(*line, "\xC2\xA0")) {
        reader->line_with_no_break_space = reader->line;
    }
    return true;
}

bool reader_line_with_comment(Reader *reader, Slice *line) {
    while (reader_raw_line(reader, line)) {
        *line = slice_trim(*line);
        if (slice_uncommented(*line).length > 0) {
            return true;
        }
    }
    return false;
}

bool reader_line(Reader *reader, Slice *line) {
    if (!reader_line_with_comment(reader, line)) {
        return false;
    }
    *line = slice_uncommented(*line);
    return true;
}

bool reader_signature(Reader *reader, const char *kind, uint32_t version) {
    Slice line;
    uint32_t found;
    if (!reader_line(reader, &line)) {
        return reader_fail(reader, "the file is empty");
    }
    if (!slice_is(slice_take_word(&line), "twobit") || !slice_is(slice_take_word(&line), kind) ||
        !slice_number(slice_trim(line), 10, &found) || found == 0) {
        return reader_fail(reader, "not a %s file: it should begin with \"twobit %s %u\"", kind,
                           kind, version);
    }
    reader->version = found;
    if (found > version) {
        reader->error->is_newer = true;
        return reader_fail(reader,
                           "format version %u is from a newer twobit; this one reads version %u",
                           found, version);
    }
    return true;
}
