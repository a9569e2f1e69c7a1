// High-score tables in the battery RAM. store/store.h says what these do.
#include <string.h>

#include "ports/gb/save/battery.h"
#include "ports/gb/save/records.h"

_Static_assert(TABLE_ROWS == 5, "more rows need a new version of the save");

static StoredTable *const stored = &record.as.table;

// ## Reading and writing
static void decode(Table *table) {
    memset(table, 0, sizeof *table);
    table->count = stored->count < TABLE_ROWS ? stored->count : TABLE_ROWS;
    table->wins = stored->wins;
    table->losses = stored->losses;
    table->stars = stored->stars;
    for (uint8_t row = 0; row < table->count; row++) {
        const StoredScore *from = &stored->scores[row];
        Score *to = &table->scores[row];
        memcpy(to->initials, from->initials, INITIALS);
        to->points = from->points;
        to->game_id = from->game_id;
    }
}

static void encode(const Table *table) {
    stored->count = table->count;
    stored->wins = table->wins;
    stored->losses = table->losses;
    stored->stars = table->stars;
    for (uint8_t row = 0; row < table->count; row++) {
        const Score *from = &table->scores[row];
        StoredScore *to = &stored->scores[row];
        memcpy(to->initials, from->initials, INITIALS);
        to->points = from->points;
        to->game_id = from->game_id;
    }
}

#define EACH_TABLE(slot)                                                                           \
    for (uint8_t(slot) = 0; ((slot) = record_load_next(slot, SAVE_VERSION, RECORD_TABLE)) < SLOTS; \
         (slot)++)

// A title asks after every level of a campaign, and most have no table. So each table sets a bit,
// chosen by its mode and first option, and a bit that is clear spares the search.
static uint8_t filter[32];
static uint16_t last_serial;

static uint8_t *filter_byte(uint16_t tag, uint8_t first_value) {
    return &filter[(uint8_t)(tag + (first_value >> 3)) % sizeof filter];
}

static void note_table(void) {
    uint8_t first_value = (uint8_t)stored->rules.values[0];
    *filter_byte(stored->rules.mode, first_value) |= (uint8_t)(1 << (first_value & 7));
    last_serial = stored->serial > last_serial ? stored->serial : last_serial;
}

void tables_open(void) {
    EACH_TABLE(slot) {
        note_table();
    }
}

static bool store_table(void) {
    stored->serial = last_serial + 1;
    note_table();
    return record_store();
}

static void load_table(const Setup *setup, Table *table) {
    uint8_t rivals[MAX_SEATS];
    record_begin(RECORD_TABLE);
    rules_key_of(setup, &stored->rules);
    stored->rival = table_rivals(setup, rivals) > 0 ? rivals[0] : PLAYER_NONE;
    record_load();
    decode(table);
}

void store_read_table(const Setup *setup, Table *table) {
    uint8_t first_value = (uint8_t)setup->values[0];
    if (*filter_byte(mode_tag(setup->mode), first_value) >> (first_value & 7) & 1) {
        load_table(setup, table);
    } else {
        memset(table, 0, sizeof *table);
    }
}

bool store_add_outcome(const Setup *setup, const Outcome *outcome) {
    Table table;
    load_table(setup, &table);
    table_add(&table, outcome);
    encode(&table);
    return store_table();
}

bool tables_convert_old(void) {
    OldTable old;
    old = record.as.old_table;
    record_begin(RECORD_TABLE);
    rules_key_from_old(&old.rules, &stored->rules);
    stored->rival = old.rival;
    stored->count = old.count;
    stored->wins = old.wins;
    stored->losses = old.losses;
    for (uint8_t row = 0; row < TABLE_ROWS; row++) {
        memcpy(stored->scores[row].initials, old.scores[row].initials, INITIALS);
        stored->scores[row].points = old.scores[row].points;
    }
    return store_table();
}

// ## The list
uint16_t store_table_count(const Game *game) {
    (void)game;
    uint8_t count = 0;
    EACH_TABLE(slot) {
        count++;
    }
    return count;
}

// RAM is short, and a table is found before it is named.
static union {
    uint16_t serials[SLOTS];
    char name[128];
} scratch;
static char *const name = scratch.name;

// Loads the table that so many others come before. A serial never reaches the top bit.
static void load_by_age(const Mode *first, uint8_t age) {
    uint16_t tag = first != NULL ? mode_tag(first) : 0;
    uint16_t *serials = scratch.serials;
    uint16_t *newest;
    memset(&scratch, 0, sizeof scratch);
    EACH_TABLE(slot) {
        serials[slot] = stored->serial | (stored->rules.mode == tag ? 0x8000 : 0);
    }
    do {
        newest = serials;
        for (uint16_t *serial = serials; serial != serials + SLOTS; serial++) {
            newest = *serial > *newest ? serial : newest;
        }
        *newest = 0;
    } while (age-- > 0);
    record_load_next((uint8_t)(newest - serials), SAVE_VERSION, RECORD_TABLE);
}

static void add(const char *before, const char *words) {
    if (strlen(name) + strlen(before) + strlen(words) < sizeof scratch.name) {
        strcat(strcat(name, before), words); // NOLINT: the length is checked
    }
}

static void add_number(const char *before, uint16_t number) {
    Text digits;
    digits.length = 0;
    text_add_number(&digits, number);
    add(before, digits.chars);
}

static void add_option(const Option *option, uint16_t value) {
    if (strings_equal(option->name, "width")) {
        add_number(", ", value);
    } else if (strings_equal(option->name, "height")) {
        add_number("x", value);
    } else if (option->words == switch_words) {
        add(value != 0 ? ", " : ", no ", option->name);
    } else {
        const char *word = option->words != NULL && value <= option->max ? option->words[value]
                           : value == 0                                  ? option->zero_word
                                                                         : NULL;
        add(", ", option->name);
        if (word != NULL) {
            add(" ", word);
        } else {
            add_number(" ", value);
        }
    }
}

static void write_name(const Setup *setup) {
    const Mode *mode = setup->mode;
    add("", mode_title(mode));
    name[0] += 'A' - 'a';
    if (setup->level != NULL) {
        add(" on ", setup->level->name);
    }
    if (mode->level_name != NULL) {
        add_number(", level ", setup->values[0]);
        add(": ", mode->level_name((uint8_t)setup->values[0]));
    }
    for (uint8_t i = mode->level_name != NULL; i < mode->option_count; i++) {
        add_option(&mode->options[i], setup->values[i]);
    }
    if (stored->rival < PLAYER_NONE) {
        add(", against ", player_words[stored->rival]);
    }
    if (mode != mode_with_tag(stored->rules.mode)) {
        add_number(" (rules ", mode->rules_version);
        add(")", "");
    }
}

void store_table_at(const TableOrder *order, uint16_t index, ListedTable *listed) {
    Setup setup;
    load_by_age(order->first, (uint8_t)index);
    decode(&listed->table);
    listed->mode = mode_with_tag(stored->rules.mode);
    listed->title = "From a later release";
    if (rules_key_apply(&stored->rules, &setup)) {
        name[0] = '\0';
        write_name(&setup);
        listed->title = name;
    }
}
