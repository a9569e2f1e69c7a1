#include "formats/setting_list.h"
#include "ports/web/page.h"
#include "ports/web/stored.h"

enum { SETTING_VERSION = 1, SETTING_LIMIT = 1024 };

// Sound is switched on the toolbar, so the shell's menus do not hear of this option.
static const Option options[] = {[OPTION_SOUND] = {"sound", "Sound", 0, 1, 1, switch_words}};
static const Port owner = {.options = options, .option_count = sizeof options / sizeof *options};

// Only what differs from these is written, which spares what another tab has set.
static Settings last_kept;

static void write_key(const Setting *setting, char *key) {
    write_text(&(Writer){key, KEY_CAPACITY, 0}, "setting.%s.%s", setting->section, setting->key);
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

void settings_load(void) {
    settings_reset(&owner);
    Setting setting;
    for (uint32_t i = 0; setting_at(&owner, i, &setting); i++) {
        char key[KEY_CAPACITY];
        write_key(&setting, key);
        load(&setting, key);
    }
    last_kept = shell_settings;
}

// A `Setting` reads and writes `shell_settings`, which this leaves as `now`.
static void keep_if_changed(const Setting *setting, const Settings *now) {
    char before[SETTING_TEXT_CAPACITY];
    char after[SETTING_TEXT_CAPACITY];
    shell_settings = last_kept;
    setting_write(setting, &WRITER_FOR(before));
    shell_settings = *now;
    setting_write(setting, &WRITER_FOR(after));
    if (slice_is(slice_of(before), after)) {
        return;
    }
    char key[KEY_CAPACITY];
    write_key(setting, key);
    if (load(setting, key)) {
        char text[2 * SETTING_TEXT_CAPACITY];
        Writer writer = WRITER_FOR(text);
        write_text(&writer, "twobit setting %u\n%s\n", SETTING_VERSION, after);
        page_write(key, text, writer.length, false);
    }
    shell_settings = *now;
}

void settings_keep(void) {
    const Settings now = shell_settings;
    Setting setting;
    for (uint32_t i = 0; setting_at(&owner, i, &setting); i++) {
        keep_if_changed(&setting, &now);
    }
    last_kept = now;
}
