// Mending a text gives a whole one with the same scores, and adding one to that loses no other.
#include <stdlib.h>

#include "fuzz/fuzz.h"
#include "store/score_text.h"

static void count_scores(const StoredTable *stored, void *total) {
    char title[TABLE_NAME_CAPACITY];
    scores_write_title(stored->name, &WRITER_FOR(title));
    assert_printable(title);
    *(uint32_t *)total += stored->table.count;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    ParseError error = {0};
    uint32_t counts[3] = {0};
    ScoresCondition condition =
        scores_read(TEXT_OF(bytes, length), count_scores, &counts[0], &error);
    assert_printable(error.cause);
    if (condition == SCORES_UNREADABLE) {
        return 0;
    }
    Writer mended = GROWING_WRITER;
    Writer added = GROWING_WRITER;
    scores_mend(TEXT_OF(bytes, length), &mended, &error);
    assert(scores_read(writer_text(&mended), count_scores, &counts[1], &error) == SCORES_WHOLE);
    scores_add(writer_text(&mended), slice_of("pong modern to=11 against=normal"),
               &(Outcome){{"ABC", 10, length % 2}, true, false, length % 3, length % 5 == 0}, 1,
               &added);
    assert(scores_read(writer_text(&added), count_scores, &counts[2], &error) == SCORES_WHOLE);
    assert(counts[1] == counts[0] && (counts[2] == counts[1] || counts[2] == counts[1] + 1));
    free(mended.bytes);
    free(added.bytes);
    return 0;
}
