#include "posix/settings_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "posix/files.h"
#include "posix/messages.h"

static const char file_name[] = "settings.ini";
static const char first_text[] =
    "; twobit's settings. `man twobit` lists them all.\n[twobit]\nformat = 1\n";

// What was last loaded or saved. Only what differs from this is written.
static Settings unchanged;

void settings_file_load(const Port *port, BindKeys *bind) {
    Path path = config_path(file_name);
    Slice text;
    ParseError error;
    settings_reset(port);
    if (!file_read(path.text, SETTINGS_FILE_LIMIT, &text, &error)) {
        if (errno != ENOENT && errno != ENOTDIR) {
            warning("%s (playing with the default settings)", describe_error(file_name, &error));
        }
        return;
    }
    uint32_t bad_lines = settings_text_read(text, port, bind, &error);
    if (bad_lines > 1) {
        warning("%s (%u bad lines ignored)", describe_error(file_name, &error), bad_lines);
    } else if (bad_lines == 1) {
        warning("%s (ignored)", describe_error(file_name, &error));
    }
    file_free(text);
}

void settings_file_mark(void) {
    unchanged = shell.settings;
}

// Replaces `text` with a copy in which the setting has its value.
static bool edit(Slice *text, const Setting *setting, ParseError *error) {
    Writer writer = GROWING_WRITER;
    if (!settings_text_edit(*text, setting, &writer, error) || writer_overflowed(&writer)) {
        free(writer.bytes);
        return false;
    }
    file_free(*text);
    *text = writer_text(&writer);
    return true;
}

// Under the lock. The file is read afresh, since the user or another twobit may have changed it.
static void save(const Port *port, const char *path) {
    Slice text;
    ParseError error;
    bool is_valid = file_read(path, SETTINGS_FILE_LIMIT, &text, &error);
    if (!is_valid && errno == ENOENT) {
        text = (Slice){strdup(first_text), sizeof first_text - 1};
        is_valid = text.at != NULL;
    }
    Setting setting;
    for (uint32_t i = 0; is_valid && setting_at(port, i, &setting); i++) {
        is_valid = !setting_differs(&setting, &unchanged) || edit(&text, &setting, &error);
    }
    if (!is_valid) {
        warning("cannot save settings: %s", describe_error(path, &error));
    } else if (!file_replace(path, text)) {
        warning("cannot save settings (%s): %s", strerror(errno), path);
    } else {
        settings_file_mark();
    }
    file_free(text);
}

void settings_file_save(const Port *port) {
    Setting setting;
    uint32_t i = 0;
    do {
        if (!setting_at(port, i++, &setting)) {
            return;
        }
    } while (!setting_differs(&setting, &unchanged));

    Path path = config_path(file_name);
    int lock = file_lock(path.text);
    if (lock < 0) {
        warning("cannot save settings (%s): %s", strerror(errno), path.text);
        return;
    }
    save(port, path.text);
    file_unlock(lock);
}
