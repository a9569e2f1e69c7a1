#include "ports/web/page.h"
#include "ports/web/stored.h"
#include "shell/setting_list.h"

enum { SETTING_VERSION = 1, SETTING_LIMIT = 1024 };

// Only what differs from these is written, which spares what another tab has set.
static Settings last_saved;

static void write_key(const Setting *setting, char *key) {
    write_text(&WRITER_IN(key, KEY_CAPACITY), "setting.%s.%s", setting->section, setting->key);
}

// Returns whether the key may be written.
static bool load(const Setting *setting, const char *key) {
    Slice text = stored_read(key);
    if (text.length == 0) {
        return true;
    }
    Reader reader;
    Fault fault;
    if (reader_open(&reader, text, SETTING_LIMIT, &fault) &&
        reader_signature(&reader, "setting", SETTING_VERSION)) {
        Slice value;
        if (reader_line(&reader, &value) && setting_read(setting, value)) {
            return true;
        }
        char allowed[80];
        setting_write_allowed(setting, &WRITER_FOR(allowed));
        reader_fail(&reader, "it must be %s", allowed);
    }
    return stored_reject(key, &fault);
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

void settings_save(const Port *port) {
    Setting setting;
    for (uint32_t i = 0; setting_at(port, i, &setting); i++) {
        if (!setting_differs(&setting, &last_saved)) {
            continue;
        }
        char key[KEY_CAPACITY];
        char text[SETTING_LIMIT];
        Writer writer = WRITER_FOR(text);
        write_key(&setting, key);
        write_text(&writer, "twobit setting %u\n", SETTING_VERSION);
        setting_write(&setting, &writer);
        write_text(&writer, "\n");

        // Loading shows whether what is there may be replaced.
        const Settings now = shell.settings;
        if (load(&setting, key)) {
            page_write(key, text, writer.length, false);
        }
        shell.settings = now;
    }
    last_saved = shell.settings;
}
