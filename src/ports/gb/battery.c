// The 8 KiB are 102 slots of 80 bytes. A slot holds the settings or one table:
//
//     0  mark: 0xB2 if in use, 0xB1 if being replaced   3  the format's version: 1
//     1  Fletcher's checksum of bytes 3 to 79           4  kind: 1 for settings, 2 for a table
//     5  the record, as in the structs below, with the low byte of a number first
//
// Nothing is ever changed in place. The new record goes into a free slot, its mark last, and only
// then does the old one lose its mark. So a power cut at any write leaves one of them whole.
#include "ports/gb/battery.h"

#include <string.h>

#include "ports/gb/hardware.h"
#include "ports/gb/sound.h"
#include "ports/gb/terms.h"

enum { SLOTS = 102, SAVE_VERSION = 1, KIND_SETTINGS = 1, KIND_TABLE = 2 };
enum { UNMARKED = 0, OUTGOING = 0xB1, CURRENT = 0xB2 };
#define IS_MARKED(slot) ((slot)->mark == CURRENT || (slot)->mark == OUTGOING)

typedef struct {
    GameSettings game;
    uint8_t sound;
    char initials[INITIALS + 1];
} StoredSettings;

// All before the table says which one it is.
typedef struct {
    Terms terms;
    uint8_t rival;
    Table table;
} StoredTable;

typedef struct {
    uint8_t mark;
    uint16_t checksum;
    uint8_t version, kind;
    union {
        StoredSettings settings;
        StoredTable scores;
        uint8_t bytes[75];
    } as;
} Slot;

_Static_assert(sizeof(Slot) == 80, "the layout of a save must not change by accident");

#define FIRST_SLOT ((Slot *)0xA000)
#define EACH_SLOT(slot) for (Slot * (slot) = FIRST_SLOT; (slot) != FIRST_SLOT + SLOTS; (slot)++)

static Slot record;

// ## Slots
//
// A console that loses power can scribble on the RAM while it is open, so it seldom is.
static void set_open(bool is_open) {
    POKE(0x1000, is_open ? 0x0A : 0);
    POKE(0x4000, 0);
}

static uint16_t checksum_of(const Slot *slot) {
    uint8_t sum = 1;
    uint8_t sum_of_sums = 0;
    const uint8_t *byte = (const uint8_t *)slot + offsetof(Slot, version);
    for (uint8_t left = sizeof(Slot) - offsetof(Slot, version); left > 0; left--) {
        sum += *byte++;
        sum_of_sums += sum;
    }
    return (uint16_t)(sum_of_sums << 8 | sum);
}

static bool is_sound(const Slot *slot) {
    return IS_MARKED(slot) && slot->checksum == checksum_of(slot);
}

static bool is_same_record(const Slot *slot, const Slot *other) {
    return IS_MARKED(slot) && slot->version == other->version && slot->kind == other->kind &&
           (slot->kind != KIND_TABLE ||
            memcmp(&slot->as, &other->as, offsetof(StoredTable, table)) == 0);
}

// After a power cut there can be two of a record, and then one is outgoing.
static Slot *find_latest(const Slot *wanted) {
    Slot *latest = NULL;
    EACH_SLOT(slot) {
        if (is_same_record(slot, wanted) && (latest == NULL || slot->mark == CURRENT) &&
            is_sound(slot)) {
            latest = slot;
        }
    }
    return latest;
}

static void unmark_all_but(const Slot *kept) {
    EACH_SLOT(slot) {
        if (slot != kept && is_same_record(slot, &record)) {
            slot->mark = UNMARKED;
        }
    }
}

// Noise and leftovers can bear a mark too, but take long to tell.
static bool is_free(const Slot *slot, bool looks_closely) {
    return !IS_MARKED(slot) ||
           (looks_closely &&
            (!is_sound(slot) || (slot->mark == OUTGOING && find_latest(slot) != slot)));
}

static Slot *find_free(uint8_t count) {
    for (uint8_t pass = 0; pass < 2; pass++) {
        uint8_t found = 0;
        EACH_SLOT(slot) {
            if (is_free(slot, pass > 0) && ++found == count) {
                return slot;
            }
        }
    }
    return NULL;
}

// ## Records
static void name_record(uint8_t kind) {
    memset(&record, 0, sizeof record);
    record.version = SAVE_VERSION;
    record.kind = kind;
}

static bool load_record(void) {
    set_open(true);
    const Slot *slot = find_latest(&record);
    if (slot != NULL) {
        record = *slot;
    }
    set_open(false);
    return slot != NULL;
}

// A new table must leave room for the settings, and one slot to change any record through.
static bool store_record(void) {
    set_open(true);
    Slot *old = find_latest(&record);
    unmark_all_but(old);
    Slot *slot = find_free(old != NULL || record.kind == KIND_SETTINGS ? 1 : 3);
    if (slot != NULL) {
        if (old != NULL) {
            POKE(&old->mark, OUTGOING);
        }
        record.mark = UNMARKED;
        record.checksum = checksum_of(&record);
        POKE(&slot->mark, UNMARKED);
        *slot = record;
        POKE(&slot->mark, CURRENT);
        unmark_all_but(slot);
    }
    set_open(false);
    return slot != NULL;
}

// ## Settings
static bool are_allowed(const GameSettings *settings) {
    const Game *game = games[0];
    bool is_allowed = settings->mode < game->mode_count;
    for (uint8_t m = 0; m < game->mode_count; m++) {
        const Mode *mode = game->modes[m];
        const ModeSettings *stored = &settings->modes[m];
        is_allowed &= stored->players[0] < PLAYER_NONE && stored->players[1] <= PLAYER_NONE;
        for (uint8_t i = 0; i < mode->option_count; i++) {
            const Option *option = &mode->options[i];
            is_allowed &= stored->values[i] >= option->least && stored->values[i] <= option->most;
        }
    }
    return is_allowed;
}

void battery_load_settings(void) {
    name_record(KIND_SETTINGS);
    if (load_record() && are_allowed(&record.as.settings.game)) {
        shell_settings.games[0] = record.as.settings.game;
        shell_settings.port[OPTION_SOUND] = record.as.settings.sound != 0;
        memcpy(shell_settings.initials, record.as.settings.initials, INITIALS);
    }
}

void battery_keep_settings(void) {
    name_record(KIND_SETTINGS);
    record.as.settings.game = shell_settings.games[0];
    record.as.settings.sound = (uint8_t)shell_settings.port[OPTION_SOUND];
    memcpy(record.as.settings.initials, shell_settings.initials, INITIALS);
    store_record();
}

// ## Tables
static void load_table(const Setup *setup) {
    name_record(KIND_TABLE);
    terms_of(setup, &record.as.scores.terms);
    record.as.scores.rival = setup->mode->sides == SIDES ? table_rival(setup) : PLAYER_NONE;
    load_record();
}

void battery_read_table(const Setup *setup, Table *table) {
    load_table(setup);
    *table = record.as.scores.table;
}

bool battery_keep_outcome(const Setup *setup, const Outcome *outcome) {
    load_table(setup);
    table_add(&record.as.scores.table, outcome);
    return store_record();
}
