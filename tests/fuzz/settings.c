// Editing a setting in any text makes it read back with its value, and adds no bad line.
#include "fuzz/fuzz.h"
#include "posix/settings_text.h"

static const Port port = {0};

static bool bind(const char *action, const char *keys, char *why, size_t why_size) {
    write_text(&WRITER_IN(why, (uint32_t)why_size), "no action \"%S\"", slice_of(action));
    return keys[0] != '\0';
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static char edited[1 << 16];
    ParseError error;
    settings_reset(&port);
    uint32_t bad_lines = settings_text_read(TEXT_OF(bytes, length), &port, bind, &error);
    if (bad_lines > 0) {
        assert_printable(error.cause);
    }
    Setting setting;
    assert(setting_at(&port, 1 + length % 40, &setting));
    Settings before = shell.settings;
    if (settings_text_edit(TEXT_OF(bytes, length), &setting, &WRITER_FOR(edited), &error)) {
        settings_reset(&port);
        assert(settings_text_read(slice_of(edited), &port, bind, &error) <= bad_lines);
        for (uint32_t i = 0; setting_at(&port, i, &setting); i++) {
            assert(!setting_differs(&setting, &before));
        }
    }
    return 0;
}
