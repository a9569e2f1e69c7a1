#include "host/settings_file.h"

#include <errno.h>
#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "formats/setting_list.h"
#include "host/complain.h"
#include "host/files.h"

enum { SETTINGS_VERSION = 1, SETTINGS_FILE_LIMIT = 256 * 1024, MAX_SETTINGS = 160 };
static const char file_name[] = "settings.ini";
static const char first_text[] =
    "; twobit's settings. `man twobit` lists them all.\n[twobit]\nformat = 1\n";

// ## Parsing
typedef struct Parse {
    Reader reader;
    Slice line; // the one being handled
    bool has_failed;
    bool (*take)(struct Parse *parse, const char *section, const char *key, const char *value);
    void *context;
} Parse;

// inih takes an indented line for a continuation, and cuts a long one in two, so it gets each line
// trimmed, and no comments.
static char *next_line(char *buffer, int size, void *stream) {
    Parse *parse = stream;
    if (parse->has_failed || !reader_raw_line(&parse->reader, &parse->line)) {
        return NULL;
    }
    Slice line = slice_trim(parse->line);
    if (line.length > 0 && (line.at[0] == ';' || line.at[0] == '#')) {
        line.length = 0;
    }
    if (line.length + 2 >= (uint32_t)size) {
        parse->has_failed = !reader_fail(&parse->reader, "the line is longer than %u characters",
                                         (uint32_t)size - 3);
        return NULL;
    }
    snprintf(buffer, (size_t)size, "%.*s\n", (int)line.length, line.at);
    return buffer;
}

static int take_pair(void *user, const char *section, const char *key, const char *value) {
    Parse *parse = user;
    parse->has_failed = !parse->take(parse, section, key, value);
    return 1;
}

static bool parse_text(Parse *parse, Slice text, Fault *fault) {
    if (!reader_open(&parse->reader, text, SETTINGS_FILE_LIMIT, fault)) {
        return false;
    }
    int bad_line = ini_parse_stream(next_line, parse, take_pair, parse);
    if (bad_line > 0) {
        parse->reader.line = (uint32_t)bad_line;
        return reader_fail(&parse->reader,
                           "expected [section], key = value, or a comment after ';'");
    }
    return !parse->has_failed;
}

static bool is_named(const char *text, const char *name) {
    return slice_is(slice_trim(slice_of(text)), name);
}

// ## Loading
typedef struct {
    const Port *port;
    BindKeys *bind;
} Loading;

static bool fail_as_unknown(Parse *parse, const Port *port, const char *section, const char *key) {
    char keys[200] = "";
    char sections[200] = "";
    char last_section[SETTING_TEXT_CAPACITY] = "";
    Writer key_list = WRITER_FOR(keys);
    Writer section_list = WRITER_FOR(sections);
    Setting setting;
    for (uint32_t i = 0; setting_at(port, i, &setting); i++) {
        if (is_named(section, setting.section)) {
            write_text(&key_list, " %s", setting.key);
        }
        if (strcmp(last_section, setting.section) != 0) {
            write_text(&section_list, " [%s]", setting.section);
            memcpy(last_section, setting.section, sizeof last_section);
        }
    }
    if (keys[0] != '\0') {
        return reader_fail(&parse->reader, "[%s] has no setting \"%S\"; it has:%s", section,
                           slice_start(slice_of(key)), keys);
    }
    return reader_fail(&parse->reader,
                       "\"%S\" must stand in one of the sections%s [keys], not in [%s]",
                       slice_start(slice_of(key)), sections, section);
}

static bool take_setting(Parse *parse, const char *section, const char *key, const char *value) {
    const Loading *loading = parse->context;
    char why[200];
    if (is_named(section, "keys")) {
        return loading->bind(key, value, why, sizeof why) || reader_fail(&parse->reader, "%s", why);
    }
    if (is_named(section, "twobit") && is_named(key, "format")) {
        uint32_t version = 0;
        bool is_number = slice_number(slice_of(value), 10, &version);
        return (is_number && version == SETTINGS_VERSION) ||
               reader_fail(&parse->reader, "format must be %u, not \"%S\"%s", SETTINGS_VERSION,
                           slice_start(slice_of(value)),
                           is_number ? ": the file may be from a newer twobit" : "");
    }
    Setting setting;
    for (uint32_t i = 0; setting_at(loading->port, i, &setting); i++) {
        if (is_named(section, setting.section) && is_named(key, setting.key)) {
            setting_write_allowed(&setting, &WRITER_FOR(why));
            return setting_read(&setting, slice_of(value)) ||
                   reader_fail(&parse->reader, "%s must be %s, not \"%S\"", setting.key, why,
                               slice_start(slice_of(value)));
        }
    }
    return fail_as_unknown(parse, loading->port, section, key);
}

void settings_file_load(const Port *port, BindKeys *bind) {
    Path path = config_path(file_name);
    Parse parse = {.take = take_setting, .context = &(Loading){port, bind}};
    Slice text;
    Fault fault;
    settings_reset(port);
    if (!file_read(path.text, SETTINGS_FILE_LIMIT, &text, &fault)) {
        if (errno == ENOENT || errno == ENOTDIR || errno == EACCES) {
            return; // the game plays all the same, and saving will say what is wrong
        }
    } else if (parse_text(&parse, text, &fault)) {
        file_free(text);
        return;
    }
    give_up(EXIT_FAILURE, "%s", describe_fault(path.text, &fault));
}

// ## Saving
static char marked[MAX_SETTINGS][SETTING_TEXT_CAPACITY];

void settings_file_mark(const Port *port) {
    Setting setting;
    for (uint32_t i = 0; i < MAX_SETTINGS && setting_at(port, i, &setting); i++) {
        setting_write(&setting, &WRITER_FOR(marked[i]));
    }
}

// Where a setting stands in the text, or where it should go.
typedef struct {
    const Setting *setting;
    Slice value;
    const char *section_end;
} Place;

static bool take_place(Parse *parse, const char *section, const char *key, const char *value) {
    Place *place = parse->context;
    if (is_named(section, place->setting->section)) {
        place->section_end = parse->line.at + parse->line.length;
        if (is_named(key, place->setting->key)) {
            const char *after_key = slice_trim(parse->line).at + strlen(key);
            while (*after_key++ != '=' && after_key[-1] != ':') {
            }
            Slice rest = slice_trim((Slice){after_key, (uint32_t)(place->section_end - after_key)});
            place->value = (Slice){rest.at, (uint32_t)strlen(value)};
        }
    }
    return true;
}

// Replaces `text` with a copy in which the setting has the value.
static bool edit(Slice *text, const Setting *setting, const char *value, Fault *fault) {
    Place place = {.setting = setting};
    if (!parse_text(&(Parse){.take = take_place, .context = &place}, *text, fault)) {
        return false;
    }
    const char *end = text->at + text->length;
    const char *newline = memchr(text->at, '\r', text->length) != NULL ? "\r\n" : "\n";
    char added[4 * SETTING_TEXT_CAPACITY];
    Slice gone = place.value;
    if (gone.at != NULL) {
        snprintf(added, sizeof added, "%s", value);
    } else if (place.section_end != NULL) {
        gone.at = place.section_end;
        snprintf(added, sizeof added, "%s%s = %s", newline, setting->key, value);
    } else {
        gone.at = end;
        snprintf(added, sizeof added, "%s[%s]%s%s = %s%s", newline, setting->section, newline,
                 setting->key, value, newline);
    }
    const char *rest = gone.at + gone.length;
    Writer copy = writer_with_room(&(Writer){.length = text->length + (uint32_t)sizeof added});
    int length = snprintf(copy.bytes, copy.capacity, "%.*s%s%.*s", (int)(gone.at - text->at),
                          text->at, added, (int)(end - rest), rest);
    file_free(*text);
    *text = (Slice){copy.bytes, (uint32_t)length};
    return true;
}

static bool has_changed(const Setting *setting, uint32_t index, char value[SETTING_TEXT_CAPACITY]) {
    setting_write(setting, &(Writer){value, SETTING_TEXT_CAPACITY, 0});
    return index < MAX_SETTINGS && strcmp(value, marked[index]) != 0;
}

// Under the lock. The file is read afresh, since the user or another twobit may have changed it.
static void save(const Port *port, const char *path) {
    Slice text;
    Fault fault;
    bool is_sound = file_read(path, SETTINGS_FILE_LIMIT, &text, &fault);
    if (!is_sound && errno == ENOENT) {
        text = (Slice){strdup(first_text), sizeof first_text - 1};
        is_sound = text.at != NULL;
    }
    Setting setting;
    char value[SETTING_TEXT_CAPACITY];
    for (uint32_t i = 0; is_sound && setting_at(port, i, &setting); i++) {
        is_sound = !has_changed(&setting, i, value) || edit(&text, &setting, value, &fault);
    }
    if (!is_sound) {
        warn("cannot save settings: %s", describe_fault(path, &fault));
    } else if (!file_replace(path, text)) {
        warn("cannot save settings (%s): %s", strerror(errno), path);
    } else {
        settings_file_mark(port);
    }
    file_free(text);
}

void settings_file_save(const Port *port) {
    Setting setting;
    char value[SETTING_TEXT_CAPACITY];
    uint32_t i = 0;
    do {
        if (!setting_at(port, i, &setting)) {
            return;
        }
    } while (!has_changed(&setting, i++, value));

    Path path = config_path(file_name);
    int lock = file_lock(path.text);
    if (lock < 0) {
        warn("cannot save settings (%s): %s", strerror(errno), path.text);
        return;
    }
    save(port, path.text);
    close(lock);
}
