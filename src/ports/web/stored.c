#include "ports/web/stored.h"

#include "ports/web/buffer.h"
#include "ports/web/page.h"

Slice stored_read(const char *key) {
    int32_t length = page_read(key);
    return buffer_text(length == NOT_STORED ? 0 : (uint32_t)length);
}

bool stored_reject(const char *key, const Fault *fault) {
    bool is_set_aside = !fault->is_newer && page_set_aside(key);
    char warning[KEY_CAPACITY + sizeof fault->cause + 64];
    write_text(&WRITER_FOR(warning), "The stored \"%S\" %s: %s.", slice_of(key),
               is_set_aside ? "is damaged, and has been set aside" : "is left as it is",
               fault->cause);
    page_warn(warning);
    return is_set_aside;
}

const char *fault_text(const Fault *fault) {
    static char text[sizeof fault->cause + 32];
    Writer writer = WRITER_FOR(text);
    if (fault->line > 0) {
        write_text(&writer, "line %u: ", fault->line);
    }
    write_text(&writer, "%s", fault->cause);
    return text;
}
