// Each visit to the page stores its own scores, and a table is gathered from all of them.
#include "ports/web/page.h"
#include "ports/web/replays.h"
#include "ports/web/room.h"
#include "ports/web/stored.h"

static const char prefix[] = "scores.";
static char visit_key[KEY_CAPACITY];
static char unfinished_key[KEY_CAPACITY];

// ## Reading
//
// Returns false if the key holds something that must stay. The text is empty unless it is sound.
static bool load(const char *key, Slice *text) {
    Fault fault;
    *text = stored_read(key);
    if (scores_check(*text, &fault)) {
        return true;
    }
    text->length = 0;
    return stored_reject(key, &fault);
}

// Keys sort by the time of their visit, so of equal scores the earlier stays ahead.
void scores_open(uint32_t unix_time, uint32_t chance) {
    write_text(&WRITER_FOR(visit_key), "%s%x-%x", prefix, unix_time, chance);
    write_text(&WRITER_FOR(unfinished_key), "%s.unfinished", visit_key);
    for (uint32_t i = 0, count = page_list(prefix); i < count; i++) {
        char key[KEY_CAPACITY];
        page_listed_key(i, key, sizeof key);
        load(key, &(Slice){0});
    }
}

static uint16_t sum_of(uint16_t count, uint16_t more) {
    return count < UINT16_MAX - more ? (uint16_t)(count + more) : UINT16_MAX;
}

void scores_gather(const Setup *setup, StoredTable *gathered) {
    *gathered = (StoredTable){0};
    for (uint32_t i = 0, count = page_list(prefix); i < count; i++) {
        char key[KEY_CAPACITY];
        page_listed_key(i, key, sizeof key);
        Slice text;
        if (slice_is(slice_of(key), unfinished_key) || !load(key, &text)) {
            continue;
        }
        StoredTable part;
        scores_find(text, setup, &part);
        for (uint8_t row = 0; row < part.table.count; row++) {
            stored_table_add(gathered, &(Outcome){.score = part.table.scores[row]},
                             part.replays[row]);
        }
        gathered->table.wins = sum_of(gathered->table.wins, part.table.wins);
        gathered->table.losses = sum_of(gathered->table.losses, part.table.losses);
    }
}

// ## Writing
static bool store(const char *key, Slice old, const Setup *setup, const Outcome *outcome,
                  uint32_t replay) {
    Writer measured = {0};
    scores_add(old, setup, outcome, replay, &measured);
    Writer writer = room_writer(old.length, &measured);
    scores_add(old, setup, outcome, replay, &writer);
    return !writer_overflowed(&writer) && page_write(key, writer.bytes, writer.length, false);
}

// The score goes first, since there may be room for only one of the two.
bool scores_keep(const Setup *setup, const Outcome *outcome) {
    uint32_t replay = replays_last_number();
    StoredTable gathered;
    scores_gather(setup, &gathered);
    uint32_t unused = stored_table_add(&gathered, outcome, replay);
    Slice old;
    bool is_stored = load(visit_key, &old) && store(visit_key, old, setup, outcome, replay);
    if (is_stored) {
        page_remove(unfinished_key);
        if (unused != 0) {
            replays_forget(unused);
        }
    }
    if (stored_table_has_replay(&gathered, replay)) {
        replays_keep_last();
    }
    return is_stored;
}

void scores_keep_unfinished(const Setup *setup, const Outcome *outcome) {
    store(unfinished_key, room_text(0), setup, outcome, 0);
}
