// Adding a score to a text that passes the check gives one that passes, and loses no other table.
#include "fuzz/fuzz.h"
#include "store/score_text.h"

static void count_scores(const StoredTable *stored, void *total) {
    char title[TABLE_NAME_CAPACITY];
    scores_write_title(stored->name, &WRITER_FOR(title));
    assert_printable(title);
    *(uint32_t *)total += stored->table.count;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static char text[1 << 16];
    Fault fault;
    if (!scores_check(TEXT_OF(bytes, length), &fault)) {
        assert_printable(fault.cause);
        return 0;
    }
    Setup setup;
    setup_defaults(&setup, games[0], games[0]->modes[0]);
    scores_add(TEXT_OF(bytes, length), &setup,
               &(Outcome){{"ABC", 10, length % 2}, true, false, length % 3}, 1, &WRITER_FOR(text));
    assert(scores_check(slice_of(text), &fault));
    uint32_t before = 0;
    uint32_t after = 0;
    scores_visit(TEXT_OF(bytes, length), count_scores, &before);
    scores_visit(slice_of(text), count_scores, &after);
    assert(after == before || after == before + 1);
    return 0;
}
