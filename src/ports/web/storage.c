#include "ports/web/storage.h"

#include "base/memory.h"
#include "ports/web/page.h"
#include "shell/setting_list.h"

const char *error_text(const ParseError *error) {
    static char text[sizeof error->cause + 32];
    Writer writer = WRITER_FOR(text);
    if (error->line > 0) {
        write_text(&writer, "line %u: ", error->line);
    }
    write_text(&writer, "%s", error->cause);
    return text;
}

// ## The medium
//
// That storage has no lock, and a tab may see another's writes late.
static MediumStatus read_text(const char *key, uint32_t limit, Slice *text, ParseError *error) {
    (void)limit; // the browser's is lower
    int32_t length = page_read(key);
    char *bytes = length != NOT_STORED ? memory_resize(NULL, (size_t)length + 1) : NULL;
    if (bytes == NULL) {
        *error = (ParseError){.cause = "there is not enough memory"};
        return length == NOT_STORED ? MEDIUM_MISSING : MEDIUM_FAILED;
    }
    page_copy_read(bytes);
    *text = (Slice){bytes, (uint32_t)length};
    return MEDIUM_DONE;
}

// The page has said once that its storage is blocked, so that fault has no words.
static MediumStatus write_whole(const char *key, Slice text, bool may_lag, ParseError *error) {
    (void)may_lag;
    uint8_t answer = page_write(key, text.at, text.length);
    *error = (ParseError){0};
    if (answer == WRITE_FULL) {
        write_text(&WRITER_FOR(error->cause),
                   "this browser's storage is full, so it lasts only until you leave. "
                   "Export keeps it, and dropping unfinished games makes room");
    }
    return answer == WRITE_STORED ? MEDIUM_DONE
           : answer == WRITE_FULL ? MEDIUM_FULL
                                  : MEDIUM_FAILED;
}

static void list(const char *prefix, VisitKey *visit) {
    for (uint32_t i = 0, count = page_list(prefix); i < count; i++) {
        char key[KEY_CAPACITY];
        page_listed_key(i, key, sizeof key);
        visit(key, 0);
    }
}

// Only what cannot be read is worth naming by its key.
static void warn(const char *problem, const char *key, const ParseError *error) {
    char warning[KEY_CAPACITY + sizeof error->cause + 128];
    Writer writer = WRITER_FOR(warning);
    write_text(&writer, "%c%s: ", problem[0] - 'a' + 'A', problem + 1);
    if (key != NULL && error->line > 0) {
        write_text(&writer, "\"%S\", ", slice_of(key));
    }
    write_text(&writer, "%s.", error_text(error));
    if (error->cause[0] != '\0') {
        page_warn(warning);
    }
}

const Medium browser_medium = {read_text, write_whole, page_remove, list, page_stamp,
                               NULL,      page_now,    warn,        NULL};

// ## Settings
//
// Each has a key of its own, and only what differs from `last_saved` is written, which spares what
// another tab has set.
enum { SETTING_VERSION = 1, SETTING_LIMIT = 1024 };

static Settings last_saved;

static void write_key(const Setting *setting, char *key) {
    write_text(&WRITER_IN(key, KEY_CAPACITY), "setting.%s.%s", setting->section, setting->key);
}

// A field whose level has been deleted is no fault: the mode is back on its own.
static bool read_setting(const Setting *setting, Slice text, ParseError *error) {
    Reader reader;
    Slice value;
    char allowed[80];
    setting_write_allowed(setting, &WRITER_FOR(allowed));
    return reader_open(&reader, text, SETTING_LIMIT, error) &&
           reader_signature(&reader, "setting", SETTING_VERSION) &&
           ((reader_line(&reader, &value) && setting_read(setting, value)) ||
            setting->level != NULL || reader_fail(&reader, "it must be %s", allowed));
}

// Returns whether the key may be written.
static bool load(const Setting *setting, const char *key) {
    Slice text = {0};
    ParseError error;
    bool is_free = read_text(key, SETTING_LIMIT, &text, &error) != MEDIUM_DONE ||
                   read_setting(setting, text, &error);
    memory_free(text.at);
    if (!is_free) {
        is_free = !error.is_newer && page_set_aside(key);
        warn(is_free ? "a damaged setting has been set aside" : "a setting is left as it is", key,
             &error);
    }
    return is_free;
}

void settings_load(const Port *port) {
    settings_reset(port);
    Setting setting;
    for (uint32_t i = 0; setting_at(port, i, &setting); i++) {
        char key[KEY_CAPACITY];
        write_key(&setting, key);
        load(&setting, key);
    }
    last_saved = shell.settings;
}

static void save(const Setting *setting) {
    char key[KEY_CAPACITY];
    char text[SETTING_LIMIT];
    Writer writer = WRITER_FOR(text);
    write_key(setting, key);
    write_text(&writer, "twobit setting %u\n", SETTING_VERSION);
    setting_write(setting, &writer);
    write_text(&writer, "\n");

    // Loading shows whether what is there may be replaced.
    const Settings now = shell.settings;
    ParseError error;
    if (load(setting, key) &&
        write_whole(key, writer_text(&writer), false, &error) != MEDIUM_DONE) {
        warn("cannot save a setting", key, &error);
    }
    shell.settings = now;
}

void settings_save(const Port *port) {
    Setting setting;
    for (uint32_t i = 0; setting_at(port, i, &setting); i++) {
        if (setting_differs(&setting, &last_saved)) {
            save(&setting);
        }
    }
    last_saved = shell.settings;
}
