#include "ports/gb/save/records.h"

#include <string.h>

#include "ports/gb/hardware.h"

enum { UNMARKED = 0, OUTGOING = 0xB1, CURRENT = 0xB2 };
enum { FIRST_BANK_SLOTS = 102, OTHER_BANK_SLOTS = 12 };

// Tables leave room for the settings, the suspended games, and a slot to change any record through.
enum { RESERVED_SLOTS = 1 + (AREAS - 1) + 1 };

typedef struct {
    uint8_t mark;
    uint16_t checksum;
    Record record;
} Slot;

_Static_assert(sizeof(Slot) == 80, "the layout of a save must not change by accident");

Record record;

// ## Reaching the RAM
//
// A console that loses power can scribble on the RAM while it is open, so it seldom is.
static void open_bank(uint8_t bank) {
    POKE(0x1000, 0x0A);
    POKE(0x4000, bank);
}

void records_close(void) {
    POKE(0x1000, 0);
}

uint8_t *records_open_area(uint8_t area) {
    open_bank(1 + area / 2);
    return AT(0xA000) + (area & 1 ? AREA_BYTES : 0);
}

// The slot that is open, and its number.
static Slot *slot;
static uint8_t number;

static void open_slot(uint8_t wanted) {
    number = wanted;
    uint8_t bank = 0;
    for (uint8_t count = FIRST_BANK_SLOTS; wanted >= count && number < SLOTS;
         count = OTHER_BANK_SLOTS) {
        wanted -= count;
        bank++;
    }
    open_bank(bank);
    slot = (Slot *)(AT(0xA000) + (bank > 0 ? 2 * AREA_BYTES : 0)) + wanted;
}

static void next_slot(void) {
    slot++;
    if (++number >= FIRST_BANK_SLOTS && slot >= (Slot *)(0xC000 - sizeof(Slot))) {
        open_slot(number);
    }
}

#define EACH_SLOT_FROM(first) for (open_slot(first); number < SLOTS; next_slot())

// ## Finding
static uint8_t key_length(void) {
    if (record.kind == RECORD_TABLE) {
        return record.version == 1 ? sizeof(OldRulesKey) + 1 : sizeof(RulesKey) + 1;
    }
    return record.kind == RECORD_SUSPENDED ? sizeof record.as.game.rules.mode : 0;
}

// Leaves the slot open, if there is one.
static bool find(void) {
    uint8_t length = offsetof(Record, as) + key_length();
    EACH_SLOT_FROM(0) {
        if (slot->mark == CURRENT && memcmp(&slot->record, &record, length) == 0) {
            return true;
        }
    }
    return false;
}

// Opens the last of so many free slots.
static bool find_free(uint8_t count) {
    EACH_SLOT_FROM(0) {
        if (slot->mark != CURRENT && --count == 0) {
            return true;
        }
    }
    return false;
}

static void set_mark(uint8_t which, uint8_t mark) {
    open_slot(which);
    POKE(&slot->mark, mark);
}

void records_repair(void) {
    EACH_SLOT_FROM(0) {
        if ((slot->mark == CURRENT || slot->mark == OUTGOING) &&
            slot->checksum != quick_checksum(&slot->record, sizeof record)) {
            POKE(&slot->mark, UNMARKED);
        }
    }
    EACH_SLOT_FROM(0) {
        if (slot->mark == OUTGOING) {
            uint8_t outgoing = number;
            record = slot->record;
            set_mark(outgoing, find() ? UNMARKED : CURRENT);
        }
    }
    records_close();
}

// ## Records
void record_begin(uint8_t kind) {
    memset(&record, 0, sizeof record);
    record.version = SAVE_VERSION;
    record.kind = kind;
}

bool record_load(void) {
    bool is_found = find();
    if (is_found) {
        record = slot->record;
    }
    records_close();
    return is_found;
}

uint8_t record_load_next(uint8_t first, uint8_t version, uint8_t kind) {
    EACH_SLOT_FROM(first) {
        if (slot->mark == CURRENT && slot->record.kind == kind && slot->record.version == version) {
            record = slot->record;
            break;
        }
    }
    records_close();
    return number;
}

bool record_store(void) {
    bool replaces = find();
    uint8_t old = number;
    bool has_room = find_free(replaces || record.kind != RECORD_TABLE ? 1 : RESERVED_SLOTS + 1);
    if (has_room) {
        uint8_t fresh = number;
        slot->record = record;
        slot->checksum = quick_checksum(&record, sizeof record);
        if (replaces) {
            set_mark(old, OUTGOING);
        }
        set_mark(fresh, CURRENT);
        if (replaces) {
            set_mark(old, UNMARKED);
        }
    }
    records_close();
    return has_room;
}

void record_erase(void) {
    if (find()) {
        POKE(&slot->mark, UNMARKED);
    }
    records_close();
}
