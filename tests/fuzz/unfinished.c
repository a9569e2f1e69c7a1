// Whatever is stored as an unfinished game is listed in printable words, or not at all.
#include <stdlib.h>
#include <string.h>

#include "fuzz/fuzz.h"
#include "store/medium.h"

static Slice stored;

static MediumStatus read_text(const char *key, uint32_t limit, Slice *text, ParseError *error) {
    (void)limit;
    (void)error;
    if (strcmp(key, "suspended.game") != 0) {
        return MEDIUM_MISSING;
    }
    *text = (Slice){memcpy(malloc(stored.length + 1), stored.at, stored.length), stored.length};
    return MEDIUM_DONE;
}

static void list(const char *prefix, VisitKey *visit) {
    (void)prefix;
    visit("suspended.game", 0);
}

static uint32_t stamp(const char *prefix) {
    (void)prefix;
    return 0;
}

static void warn(const char *problem, const char *key, const ParseError *error) {
    (void)problem;
    (void)key;
    assert_printable(error->cause);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static const Medium medium = {.read = read_text, .list = list, .stamp = stamp, .warn = warn};
    stored = TEXT_OF(bytes, length);
    store_open(&medium, 0);
    const Unfinished *unfinished = store_unfinished_at(0);
    if (unfinished != NULL) {
        assert_printable(unfinished->about.chars);
        assert_printable(unfinished->score.chars);
        const char *reason = store_load(unfinished->id, &(Shelf){0}, &(Plan){0});
        assert_printable(reason != NULL ? reason : "");
    }
    store_close();
    return 0;
}
