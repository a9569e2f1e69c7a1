// The 8 KiB are 102 slots of 80 bytes. A slot holds the settings or one table:
//
//     0  mark: 0xB2 if the slot is in use        4  the format's version: 1
//     1  turn: one more than the slot replaced   5  kind: 1 for settings, 2 for a table
//     2  checksum of bytes 4 to 79, Fletcher's   6  as in the structs below, low byte first
//
// Nothing is ever changed in place. The new record goes into a free slot, its mark last, and only
// then does the old one lose its mark. So a power cut at any write leaves one of them whole.
#include "ports/gb/battery.h"

#include <string.h>

#include "ports/gb/hardware.h"
#include "ports/gb/sound.h"
#include "ports/gb/terms.h"

enum { SLOTS = 102, MARK = 0xB2, SAVE_VERSION = 1, KIND_SETTINGS = 1, KIND_TABLE = 2 };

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
    uint8_t mark, turn;
    uint16_t checksum;
    uint8_t version, kind;
    union {
        StoredSettings settings;
        StoredTable scores;
        uint8_t bytes[74];
    } as;
} Slot;

_Static_assert(sizeof(Slot) == 80, "the layout of a save must not change by accident");

#define FIRST_SLOT ((Slot *)0xA000)
#define EACH_SLOT(slot) for (Slot * (slot) = FIRST_SLOT; (slot) != FIRST_SLOT + SLOTS; (slot)++)

static Slot record;

// ## Slots
//
// While the RAM is open a dying battery of the console's can scribble on it, so it seldom is.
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
    return slot->mark == MARK && slot->checksum == checksum_of(slot);
}

static bool is_same_record(const Slot *slot, const Slot *other) {
    return slot->mark == MARK && slot->version == other->version && slot->kind == other->kind &&
           (slot->kind != KIND_TABLE ||
            memcmp(&slot->as, &other->as, offsetof(StoredTable, table)) == 0);
}

// After a power cut there can be two of a record.
static const Slot *find_latest(const Slot *wanted) {
    const Slot *latest = NULL;
    EACH_SLOT(slot) {
        if (is_same_record(slot, wanted) && is_sound(slot) &&
            (latest == NULL || (int8_t)(slot->turn - latest->turn) > 0)) {
            latest = slot;
        }
    }
    return latest;
}

// Noise and leftovers can bear the mark too, but take long to tell. A later version's slot is kept.
static bool is_free(const Slot *slot, bool looks_closely) {
    return slot->mark != MARK ||
           (looks_closely &&
            (!is_sound(slot) || (slot->version == SAVE_VERSION && find_latest(slot) != slot)));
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
    Slot *slot = find_free(record.mark == MARK || record.kind == KIND_SETTINGS ? 1 : 3);
    if (slot != NULL) {
        record.mark = 0;
        record.turn++;
        record.checksum = checksum_of(&record);
        POKE(&slot->mark, 0);
        *slot = record;
        POKE(&slot->mark, MARK);
        EACH_SLOT(old) {
            if (old != slot && is_same_record(old, slot)) {
                old->mark = 0;
            }
        }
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
    load_record();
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
