// The high-score tables. They are gathered from every text of scores once, and again only when
// another window has changed one.
#include "base/memory.h"
#include "store/state.h"

enum { FIRST_CAPACITY = 64 };

static Scores *const scores = &store.scores;

// ## Finding a table by its name
//
// The slot of the index that leads to it, or else the empty one that would.
static uint32_t *slot_of(Slice name, uint32_t hash) {
    for (uint32_t i = hash;; i++) {
        uint32_t *slot = &scores->index[i & (2 * scores->capacity - 1)];
        const GatheredTable *table = *slot > 0 ? &scores->tables[*slot - 1] : NULL;
        if (table == NULL ||
            (table->hash == hash && scores_names_equal(table->stored.name, name))) {
            return slot;
        }
    }
}

static bool grow(void) {
    uint32_t capacity = scores->capacity > 0 ? 2 * scores->capacity : FIRST_CAPACITY;
    size_t index_size = sizeof *scores->index * 2 * capacity;
    GatheredTable *tables = memory_resize(scores->tables, capacity * sizeof *tables);
    uint32_t *index = tables != NULL ? memory_resize(scores->index, index_size) : NULL;
    scores->tables = tables != NULL ? tables : scores->tables;
    if (index == NULL) {
        return false;
    }
    scores->index = __builtin_memset(index, 0, index_size);
    scores->capacity = capacity;
    for (uint32_t i = 0; i < scores->count; i++) {
        if (tables[i].stored.name.at != NULL) {
            *slot_of(tables[i].stored.name, tables[i].hash) = i + 1;
        }
    }
    return true;
}

// Finds or makes a table, and moves it to the end. Returns NULL if memory has run out.
static StoredTable *touch(Slice name) {
    if (scores->count == scores->capacity && !grow()) {
        return NULL;
    }
    uint32_t hash = scores_name_hash(name);
    uint32_t *slot = slot_of(name, hash);
    GatheredTable *table = &scores->tables[scores->count];
    if (*slot > 0) {
        *table = scores->tables[*slot - 1];
        scores->tables[*slot - 1] = (GatheredTable){0};
    } else {
        char *copy = memory_resize(NULL, name.length + 1);
        if (copy == NULL) {
            return NULL;
        }
        name.at = __builtin_memcpy(copy, name.at, name.length);
        *table = (GatheredTable){{.name = name}, scores_game_of(name), scores_mode_of(name), hash};
    }
    *slot = ++scores->count;
    return &table->stored;
}

// ## Gathering
void scores_forget(void) {
    for (uint32_t i = 0; i < scores->count; i++) {
        memory_free(scores->tables[i].stored.name.at);
    }
    memory_free(scores->tables);
    memory_free(scores->index);
    scores->tables = NULL;
    scores->index = NULL;
    scores->count = scores->capacity = scores->own_sum = 0;
    scores->is_read = scores->is_damaged = scores->has_unknown = false;
}

static uint16_t sum_of(uint16_t count, uint16_t more) {
    return count < UINT16_MAX - more ? (uint16_t)(count + more) : UINT16_MAX;
}

static void add_part(const StoredTable *part, void *context) {
    (void)context;
    const Table *table = &part->table;
    StoredTable *whole = table_is_empty(table) ? NULL : touch(part->name);
    if (whole == NULL) {
        scores->has_unknown |= !table_is_empty(table);
        return;
    }
    Outcome outcome = {.stars = table->stars, .is_practice = table->is_practice};
    stored_table_add(whole, &outcome, 0);
    for (uint8_t row = 0; row < table->count; row++) {
        outcome.score = table->scores[row];
        stored_table_add(whole, &outcome, part->replays[row]);
    }
    whole->table.wins = sum_of(whole->table.wins, table->wins);
    whole->table.losses = sum_of(whole->table.losses, table->losses);
}

static void gather_text(const char *key, uint32_t time) {
    (void)time;
    Slice text = {0};
    ParseError error;
    MediumStatus status = store.medium->read(key, SCORE_FILE_LIMIT, &text, &error);
    ScoresCondition condition =
        status == MEDIUM_FAILED ? SCORES_UNREADABLE : scores_read(text, add_part, NULL, &error);
    if (condition != SCORES_WHOLE) {
        store.medium->warn(condition == SCORES_DAMAGED
                               ? "some scores cannot be read, and the rest are kept"
                               : "cannot read scores",
                           key, &error);
    }
    scores->is_damaged |= condition == SCORES_DAMAGED;
    scores->has_unknown |= condition == SCORES_UNREADABLE;
    if (strings_equal(key, scores->own_key)) {
        scores->own_sum = scores_text_sum(text);
    }
    write_text(&WRITER_FOR(scores->last_key), "%s", key);
    memory_free(text.at);
}

static void gather(void) {
    if (!scores->is_read) {
        scores->is_read = true;
        scores->stamp = store.medium->stamp(SCORES_PREFIX);
        if (store.medium->lock != NULL) {
            write_text(&WRITER_FOR(scores->own_key), SHARED_SCORES);
        }
        store.medium->list(SCORES_PREFIX, gather_text);
    }
}

// ## Reading
static StoredTable table_named(Slice name) {
    gather();
    uint32_t place = scores->count > 0 ? *slot_of(name, scores_name_hash(name)) : 0;
    return place > 0 ? scores->tables[place - 1].stored : (StoredTable){0};
}

static StoredTable table_of(const Setup *setup) {
    char name[TABLE_NAME_CAPACITY];
    scores_write_table_name(setup, &WRITER_FOR(name));
    return table_named(slice_of(name));
}

void store_read_table(const Setup *setup, Table *table) {
    *table = table_of(setup).table;
}

uint16_t store_table_count(const Game *game) {
    uint16_t count = 0;
    gather();
    for (uint32_t i = 0; i < scores->count && count < UINT16_MAX; i++) {
        count = (uint16_t)(count + (scores->tables[i].game == game));
    }
    return count;
}

const StoredTable *scores_table_at(const TableOrder *order, uint16_t index) {
    gather();
    for (uint8_t pass = 0; pass < 2; pass++) {
        for (uint32_t i = scores->count; i-- > 0;) {
            const GatheredTable *table = &scores->tables[i];
            if (table->game == order->game && (table->mode == order->first) == (pass == 0) &&
                index-- == 0) {
                return &table->stored;
            }
        }
    }
    return NULL;
}

void store_table_at(const TableOrder *order, uint16_t index, ListedTable *listed) {
    static char title[TABLE_NAME_CAPACITY];
    const StoredTable *stored = scores_table_at(order, index);
    *listed = (ListedTable){.title = ""};
    if (stored != NULL) {
        scores_write_title(stored->name, &WRITER_FOR(title));
        *listed = (ListedTable){title, scores_mode_of(stored->name), stored->table};
    }
}

uint32_t scores_replay_of(const Setup *setup, uint8_t rank) {
    return table_of(setup).replays[rank];
}

bool store_visit_tables(VisitTable *visit, void *context) {
    gather();
    for (uint32_t i = 0; i < scores->count; i++) {
        if (scores->tables[i].stored.name.at != NULL) {
            visit(&scores->tables[i].stored, context);
        }
    }
    return !scores->is_damaged && !scores->has_unknown;
}

// ## Making room
static bool is_named(uint32_t replay) {
    for (uint32_t i = 0; i < scores->count; i++) {
        if (stored_table_has_replay(&scores->tables[i].stored, replay)) {
            return true;
        }
    }
    return replay == scores->coming_replay;
}

static void remove_if_unnamed(const char *key, uint32_t time) {
    (void)time;
    uint32_t number;
    Slice digits = slice_after(slice_of(key), sizeof REPLAY_PREFIX - 1);
    if (digits.length == 8 && slice_number(digits, 16, &number) && !is_named(number)) {
        store.medium->remove(key);
        scores->has_made_room = true;
    }
}

// Scores that cannot be read may name any replay.
bool scores_remove_unnamed_replays(void) {
    scores->has_made_room = false;
    if (scores->stamp != store.medium->stamp(SCORES_PREFIX)) {
        scores_forget();
    }
    gather();
    if (!scores->has_unknown && !scores->is_damaged) {
        store.medium->list(REPLAY_PREFIX, remove_if_unnamed);
    }
    return scores->has_made_room;
}

// ## Writing
//
// Without a lock, a window adds only to a text of its own. A game that goes on in another window
// then stands under two keys, and the later key has the last word. So a window whose key is not the
// last goes on under a new one, which is.
static void choose_own_key(void) {
    if (store.medium->lock != NULL ||
        (scores->own_key[0] != '\0' && strings_equal(scores->own_key, scores->last_key))) {
        return;
    }
    uint32_t time = store.medium->now();
    uint32_t last_time;
    Slice last;
    slice_split(slice_of(scores->last_key), '.', &(Slice){0}, &last);
    if (slice_split(last, '-', &last, &(Slice){0}) && slice_number(last, 16, &last_time) &&
        last_time >= time) {
        time = last_time + 1;
    }
    write_text(&WRITER_FOR(scores->own_key), SCORES_PREFIX "%x-%x", time, store.chance);
    write_text(&WRITER_FOR(scores->last_key), "%s", scores->own_key);
    scores->own_sum = 0;
}

// Reads a text as it is now, with its bad lines made comments. Returns how it was before that.
static ScoresCondition read_mended(const char *key, Slice *text, ParseError *error) {
    if (store.medium->read(key, SCORE_FILE_LIMIT, text, error) == MEDIUM_FAILED) {
        return SCORES_UNREADABLE;
    }
    bool is_known =
        strings_equal(key, scores->own_key) && scores_text_sum(*text) == scores->own_sum;
    if (is_known && !scores->is_damaged && !scores->has_unknown) {
        return SCORES_WHOLE;
    }
    Writer mended = GROWING_WRITER;
    ScoresCondition condition = scores_mend(*text, &mended, error);
    memory_free(text->at);
    *text = writer_text(&mended);
    return condition;
}

static void mend_text(const char *key, uint32_t time) {
    (void)time;
    Slice text = {0};
    if (read_mended(key, &text, &(ParseError){0}) == SCORES_DAMAGED) {
        store.medium->write(key, text, false, &(ParseError){0});
    }
    memory_free(text.at);
}

// Returns the own text, with all that is gathered up to date with it; or false, after a warning.
static bool prepare_to_write(Slice *text) {
    ParseError error;
    store_refresh();
    gather();
    if (scores->is_damaged) {
        store.medium->list(SCORES_PREFIX, mend_text);
        scores_forget();
        gather();
    }
    choose_own_key();
    if (read_mended(scores->own_key, text, &error) == SCORES_UNREADABLE) {
        store.medium->warn("cannot save scores", scores->own_key, &error);
        return false;
    }
    if (scores_text_sum(*text) != scores->own_sum) {
        scores_forget(); // it has changed within the tick of a stamp
        gather();
    }
    return true;
}

static bool write_outcome(Slice old, Slice name, const Outcome *outcome, uint32_t replay,
                          const char *problem) {
    Writer writer = GROWING_WRITER;
    scores_add(old, name, outcome, replay, &writer);
    bool fits = writer.length <= SCORE_FILE_LIMIT;
    if (!fits && problem != NULL) {
        store.medium->warn(problem, scores->own_key,
                           &(ParseError){.cause = "they have reached the limit of 4 MiB"});
    }
    uint32_t stamp = scores->stamp;
    bool is_stored = fits && store_write(scores->own_key, writer_text(&writer), false, problem);
    bool is_as_gathered = is_stored && scores->is_read && scores->stamp == stamp;
    StoredTable *whole = is_as_gathered ? touch(name) : NULL;
    if (whole != NULL) {
        stored_table_add(whole, outcome, replay);
        scores->own_sum = scores_text_sum(writer_text(&writer));
        scores->stamp = store.medium->stamp(SCORES_PREFIX);
    } else {
        scores_forget();
    }
    memory_free(writer.bytes);
    return is_stored;
}

// The replay goes first, so that a score never names one that is not there yet. If there is no room
// for both, the score has it; and a game that stands in its table keeps the replay that it had.
bool scores_add_outcome(const Setup *setup, const Outcome *outcome, Slice replay) {
    char name[TABLE_NAME_CAPACITY];
    scores_write_table_name(setup, &WRITER_FOR(name));
    Slice old = {0};
    if (!prepare_to_write(&old)) {
        memory_free(old.at);
        return false;
    }
    StoredTable table = table_named(slice_of(name));
    uint8_t row = table_row_of(&table.table, outcome->score.game_id);
    uint32_t number = scores->coming_replay = scores_text_sum(replay);
    uint32_t earlier = row < TABLE_ROWS && table.replays[row] != 0 ? table.replays[row] : number;
    char key[KEY_CAPACITY];
    write_text(&WRITER_FOR(key), "%s", replay_key(number));
    bool is_needed = table_rank(&table.table, &outcome->score) < TABLE_ROWS &&
                     !stored_table_has_replay(&table, number);
    bool is_written = is_needed && store_write(key, replay, false, "cannot save the replay");
    number = is_needed && !is_written ? earlier : number;

    const char *problem = "cannot save scores";
    bool is_stored =
        write_outcome(old, slice_of(name), outcome, number, is_written ? NULL : problem);
    if (!is_stored && is_written) {
        store.medium->remove(key);
        number = earlier;
        is_stored = write_outcome(old, slice_of(name), outcome, number, problem);
    }
    uint32_t unused = stored_table_add(&table, outcome, number);
    if (is_stored && unused != 0) {
        store.medium->remove(replay_key(unused));
    }
    scores->coming_replay = 0;
    memory_free(old.at);
    return is_stored;
}

bool store_add_outcome(const Setup *setup, const Outcome *outcome) {
    Slice replay = store_recording_text();
    store_lock(true);
    bool is_stored = scores_add_outcome(setup, outcome, replay);
    store_lock(false);
    return is_stored;
}
