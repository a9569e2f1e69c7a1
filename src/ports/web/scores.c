// Each visit to the page stores its own scores, and the tables are gathered from all of them.
#include "ports/web/buffer.h"
#include "ports/web/levels.h"
#include "ports/web/page.h"
#include "ports/web/replays.h"
#include "ports/web/stored.h"

static const char prefix[] = "scores.";
static char visit_key[KEY_CAPACITY];
static uint32_t visit_time, visit_chance;

// A daily game for forty years. Past this the oldest tables stay stored, but are not shown.
enum { MAX_TABLES = 16384 };

typedef struct {
    char name[TABLE_NAME_CAPACITY];
    const Game *game;
    StoredTable stored;
} Gathered;

static Gathered tables[MAX_TABLES];
static Gathered *by_age[MAX_TABLES]; // the last to change comes last
static uint32_t table_count;
static bool is_gathered;

// ## Gathering
//
// Returns false if the key holds something that must stay. The text is empty unless it is valid.
static bool load(const char *key, Slice *text) {
    Fault fault;
    *text = stored_read(key);
    if (scores_check(*text, &fault)) {
        return true;
    }
    text->length = 0;
    return stored_reject(key, &fault);
}

static uint32_t place_of(Slice name) {
    uint32_t place = 0;
    while (place < table_count && !scores_names_equal(slice_of(by_age[place]->name), name)) {
        place++;
    }
    return place;
}

// Finds or makes a table, and moves it to the end.
static Gathered *touch(Slice name) {
    uint32_t place = place_of(name);
    if (place == table_count) {
        if (table_count == MAX_TABLES) {
            place = 0;
        } else {
            by_age[table_count++] = &tables[place];
        }
        *by_age[place] = (Gathered){.game = scores_game_of(name)};
        write_slice(&WRITER_FOR(by_age[place]->name), name);
    }
    Gathered *table = by_age[place];
    for (; place + 1 < table_count; place++) {
        by_age[place] = by_age[place + 1];
    }
    by_age[place] = table;
    return table;
}

static uint16_t sum_of(uint16_t count, uint16_t more) {
    return count < UINT16_MAX - more ? (uint16_t)(count + more) : UINT16_MAX;
}

static void add_part(const StoredTable *part, void *context) {
    (void)context;
    StoredTable *whole = &touch(part->name)->stored;
    stored_table_add(whole, &(Outcome){.stars = part->table.stars}, 0);
    for (uint8_t row = 0; row < part->table.count; row++) {
        stored_table_add(whole, &(Outcome){.score = part->table.scores[row]}, part->replays[row]);
    }
    whole->table.wins = sum_of(whole->table.wins, part->table.wins);
    whole->table.losses = sum_of(whole->table.losses, part->table.losses);
}

// Keys sort by the time of their visit, so of equal scores the earlier stays ahead.
static void gather(void) {
    if (is_gathered) {
        return;
    }
    is_gathered = true;
    table_count = 0;
    for (uint32_t i = 0, count = page_list(prefix); i < count; i++) {
        char key[KEY_CAPACITY];
        Slice text;
        page_listed_key(i, key, sizeof key);
        load(key, &text);
        scores_visit(text, add_part, NULL);
    }
}

void web_scores_changed(void) {
    is_gathered = false;
}

static void name_visit(uint32_t time) {
    visit_time = time;
    write_text(&WRITER_FOR(visit_key), "%s%x-%x", prefix, time, visit_chance);
}

void scores_open(uint32_t unix_time, uint32_t chance) {
    visit_chance = chance;
    name_visit(unix_time);
    gather();
}

// ## Reading
static Slice name_of(const Setup *setup) {
    static char name[TABLE_NAME_CAPACITY];
    scores_write_table_name(setup, &WRITER_FOR(name));
    return slice_of(name);
}

void scores_read_table(const Setup *setup, Table *table) {
    gather();
    uint32_t place = place_of(name_of(setup));
    *table = place < table_count ? by_age[place]->stored.table : (Table){0};
}

static bool is_listed(const Gathered *gathered, const Game *game) {
    const Table *table = &gathered->stored.table;
    return gathered->game == game && table->count + table->wins + table->losses + table->stars > 0;
}

static const Gathered *listed_at(const Game *game, uint16_t index) {
    static const Gathered none;
    gather();
    for (uint32_t place = table_count; place-- > 0;) {
        if (is_listed(by_age[place], game) && index-- == 0) {
            return by_age[place];
        }
    }
    return &none;
}

uint16_t scores_table_count(const Game *game) {
    uint16_t count = 0;
    gather();
    for (uint32_t place = 0; place < table_count; place++) {
        count += is_listed(by_age[place], game);
    }
    return count;
}

const char *scores_table_at(const Game *game, uint16_t index, Table *table) {
    static char title[TABLE_NAME_CAPACITY];
    const Gathered *gathered = listed_at(game, index);
    *table = gathered->stored.table;
    scores_write_title(slice_of(gathered->name), &WRITER_FOR(title));
    return title;
}

void scores_watch(const Game *game, uint16_t index, uint8_t rank) {
    replays_watch_kept(listed_at(game, index)->stored.replays[rank]);
}

// ## Writing
//
// A game that goes on in another visit stands under both keys, and the later key has the last word.
// So a visit that others have overtaken goes on under a new key, after theirs.
static void keep_visit_last(void) {
    uint32_t count = page_list(prefix);
    if (count == 0) {
        return;
    }
    char last[KEY_CAPACITY];
    page_listed_key(count - 1, last, sizeof last);
    Slice digits;
    Slice chance;
    uint32_t time;
    if (!slice_is(slice_of(last), visit_key) &&
        slice_split(slice_after(slice_of(last), sizeof prefix - 1), '-', &digits, &chance) &&
        slice_number(digits, 16, &time) && time >= visit_time) {
        name_visit(time + 1);
    }
}

static bool store(const Setup *setup, const Outcome *outcome, uint32_t replay) {
    Slice old;
    keep_visit_last();
    if (!load(visit_key, &old)) {
        return false;
    }
    Writer measured = {0};
    scores_add(old, setup, outcome, replay, &measured);
    Writer writer = buffer_writer(old.length, &measured);
    scores_add(old, setup, outcome, replay, &writer);
    return !writer_overflowed(&writer) && page_write(visit_key, writer.bytes, writer.length, false);
}

// The score goes first, since there may be space for only one of the two.
bool scores_save_outcome(const Setup *setup, const Outcome *outcome) {
    if (levels_is_trial()) {
        return true;
    }
    uint32_t replay = replays_recording_number();
    gather();
    StoredTable *whole = &touch(name_of(setup))->stored;
    uint32_t unused = stored_table_add(whole, outcome, replay);
    bool is_stored = store(setup, outcome, replay);
    if (is_stored && unused != 0) {
        replays_forget(unused);
    }
    if (stored_table_has_replay(whole, replay)) {
        replays_keep_recording(replay);
    }
    return is_stored;
}

// ## Merging
static void add_weight(const StoredTable *stored, void *context) {
    const Table *table = &stored->table;
    double *weight = context;
    *weight += table->count + table->wins + table->losses + table->stars;
    for (uint8_t row = 0; row < table->count; row++) {
        *weight += table->scores[row].points;
    }
}

// A visit's scores only ever grow, so of two copies the heavier is the later. It is negative for a
// text that is not valid.
double web_scores_weight(const char *text, uint32_t length) {
    double weight = 0;
    if (!scores_check((Slice){text, length}, &(Fault){0})) {
        return -1;
    }
    scores_visit((Slice){text, length}, add_weight, &weight);
    return weight;
}
