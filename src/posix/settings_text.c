#include "posix/settings_text.h"

#include <ini.h>
#include <string.h>

// ## Parsing
//
// inih stops neither at a bad line nor at a section's header, so it is fed a line at a time from
// here, and what it made of each is seen when it asks for the next.
typedef struct Parser {
    Reader reader;
    Slice line;    // as it stands in the file
    Slice content; // without blanks and comment
    Slice section;
    bool is_unparsed; // inih has found no key and value in `content`
    uint32_t bad_lines;
    ParseError error, first_error;
    bool (*on_pair)(struct Parser *parser, const char *key, const char *value);
    void (*on_section)(struct Parser *parser);
    void *context;
} Parser;

static void count_bad_line(Parser *parser) {
    if (parser->bad_lines++ == 0 || parser->error.is_newer) {
        parser->first_error = parser->error;
    }
    parser->error.is_newer = false;
}

// Where a list of keys expects one, as in "pause = #", a lone '#' or ';' is that key.
static Slice uncommented_keys(Slice line) {
    char previous = '\0';
    for (uint32_t i = 0; i < line.length; i++) {
        char c = line.at[i];
        if ((c == '#' || c == ';') && (previous == '\0' || strchr("=:,", previous) == NULL)) {
            return slice_trim((Slice){line.at, i});
        }
        bool is_key = previous != '\0' && strchr("=:,", previous) != NULL && c != ',';
        if (c != ' ' && c != '\t') {
            previous = (char)(is_key ? 'k' : c);
        }
    }
    return slice_trim(line);
}

static char *next_line(char *buffer, int size, void *stream) {
    Parser *parser = stream;
    if (parser->is_unparsed) {
        reader_fail(&parser->reader, "expected [section], key = value or a comment, not \"%S\"",
                    slice_start(parser->content));
        count_bad_line(parser);
    }
    if (!reader_raw_line(&parser->reader, &parser->line)) {
        return NULL;
    }
    parser->content = slice_is(parser->section, "keys") ? uncommented_keys(parser->line)
                                                        : slice_uncommented(parser->line);
    parser->is_unparsed = parser->content.length > 0;
    buffer[0] = '\0';
    if (slice_starts_with(parser->content, "[")) {
        parser->is_unparsed =
            !slice_split(slice_after(parser->content, 1), ']', &parser->section, &(Slice){0});
        if (parser->on_section != NULL) {
            parser->on_section(parser);
        }
    } else if (parser->content.length + 2 < (uint32_t)size) {
        write_slice(&WRITER_IN(buffer, (uint32_t)size), parser->content);
    }
    return buffer;
}

static Slice unquoted(const char *value) {
    Slice text = slice_of(value);
    bool is_quoted = text.length >= 2 && (value[0] == '"' || value[0] == '\'') &&
                     value[text.length - 1] == value[0];
    return is_quoted ? (Slice){value + 1, text.length - 2} : text;
}

static bool is_format(const Parser *parser, const char *key) {
    return slice_is(parser->section, "twobit") && slice_is(slice_of(key), "format");
}

static bool check_format(Parser *parser, Slice value) {
    uint32_t version;
    bool is_number = slice_number(value, 10, &version);
    parser->error.is_newer = is_number && version > SETTINGS_VERSION;
    return (is_number && version == SETTINGS_VERSION) ||
           reader_fail(&parser->reader, "format must be %u, not \"%S\"%s", SETTINGS_VERSION,
                       slice_start(value),
                       parser->error.is_newer ? ": the file may be from a newer twobit" : "");
}

static int take_pair(void *user, const char *section, const char *key, const char *value) {
    (void)section;
    Parser *parser = user;
    parser->is_unparsed = false;
    if (!parser->on_pair(parser, key, value)) {
        count_bad_line(parser);
    }
    return 1;
}

static bool parse(Parser *parser, Slice text, ParseError *error) {
    if (!reader_open(&parser->reader, text, SETTINGS_FILE_LIMIT, error)) {
        return false;
    }
    parser->reader.error = &parser->error;
    ini_parse_stream(next_line, parser, take_pair, parser);
    *error = parser->first_error;
    return true;
}

// ## Reading
typedef struct {
    const Port *port;
    BindKeys *bind;
} Loading;

static bool fail_as_unknown(Parser *parser, const Port *port, Slice key) {
    char keys[200] = "";
    char sections[200] = "";
    char last_section[SETTING_TEXT_CAPACITY] = "";
    Writer key_list = WRITER_FOR(keys);
    Writer section_list = WRITER_FOR(sections);
    Setting setting;
    for (uint32_t i = 0; setting_at(port, i, &setting); i++) {
        if (slice_is(parser->section, setting.section)) {
            write_text(&key_list, " %s", setting.key);
        }
        if (strcmp(last_section, setting.section) != 0) {
            write_text(&section_list, " [%s]", setting.section);
            memcpy(last_section, setting.section, sizeof last_section);
        }
    }
    if (keys[0] != '\0') {
        return reader_fail(&parser->reader, "[%S] has no setting \"%S\"; it has:%s",
                           parser->section, slice_start(key), keys);
    }
    return reader_fail(&parser->reader, "\"%S\" cannot stand in [%S]; the sections are%s [keys]",
                       slice_start(key), slice_start(parser->section), sections);
}

static bool read_pair(Parser *parser, const char *key, const char *value) {
    const Loading *loading = parser->context;
    char why[200];
    if (slice_is(parser->section, "keys")) {
        return loading->bind(key, value, why, sizeof why) ||
               reader_fail(&parser->reader, "%s", why);
    }
    if (is_format(parser, key)) {
        return check_format(parser, unquoted(value));
    }
    Setting setting;
    for (uint32_t i = 0; setting_at(loading->port, i, &setting); i++) {
        if (slice_is(parser->section, setting.section) && slice_is(slice_of(key), setting.key)) {
            setting_write_allowed(&setting, &WRITER_FOR(why));
            return setting_read(&setting, slice_of(value)) ||
                   setting_read(&setting, unquoted(value)) ||
                   reader_fail(&parser->reader, "%s must be %s, not \"%S\"", setting.key, why,
                               slice_start(slice_of(value)));
        }
    }
    return fail_as_unknown(parser, loading->port, slice_of(key));
}

uint32_t settings_text_read(Slice text, const Port *port, BindKeys *bind, ParseError *error) {
    Parser parser = {.on_pair = read_pair, .context = &(Loading){port, bind}};
    return parse(&parser, text, error) ? parser.bad_lines : 1;
}

// ## Editing
//
// Where a setting stands in the text, or else the end of the line after which it should go.
typedef struct {
    const Setting *setting;
    Slice value;
    const char *section_end;
} Place;

static void find_section(Parser *parser) {
    Place *place = parser->context;
    if (slice_is(parser->section, place->setting->section)) {
        place->section_end = parser->line.at + parser->line.length;
    }
}

static bool find_pair(Parser *parser, const char *key, const char *value) {
    Place *place = parser->context;
    find_section(parser);
    if (slice_is(parser->section, place->setting->section) &&
        slice_is(slice_of(key), place->setting->key)) {
        Slice rest = parser->content;
        while (rest.at[0] != '=' && rest.at[0] != ':') {
            rest = slice_after(rest, 1);
        }
        place->value = slice_trim(slice_after(rest, 1));
    }
    return !is_format(parser, key) || check_format(parser, unquoted(value));
}

bool settings_text_edit(Slice text, const Setting *setting, Writer *writer, ParseError *error) {
    Place place = {.setting = setting};
    Parser parser = {.on_pair = find_pair, .on_section = find_section, .context = &place};
    if (!parse(&parser, text, error) || error->is_newer) {
        return false;
    }
    const char *newline = slice_newline(text);
    const char *cut = place.value.at != NULL      ? place.value.at
                      : place.section_end != NULL ? place.section_end
                                                  : text.at + text.length;
    Slice before = {text.at, (uint32_t)(cut - text.at)};
    write_slice(writer, before);
    if (place.section_end == NULL) {
        write_text(writer, "%s[%s]", newline, setting->section);
    }
    if (place.value.at == NULL) {
        write_text(writer, "%s%s = ", newline, setting->key);
    }
    setting_write(setting, writer);
    write_text(writer, "%s", place.section_end == NULL ? newline : "");
    write_slice(writer, slice_after(text, before.length + place.value.length));
    return true;
}
