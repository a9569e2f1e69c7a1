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
bool record_is_kept;
uint8_t records_end;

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
static uint8_t number, slots_left_in_bank;

static void open_slot(uint8_t wanted) {
    number = wanted;
    if (wanted < FIRST_BANK_SLOTS) {
        open_bank(0);
        slots_left_in_bank = FIRST_BANK_SLOTS - wanted;
        slot = (Slot *)AT(0xA000) + wanted;
        return;
    }
    uint8_t bank = 1;
    for (wanted -= FIRST_BANK_SLOTS; wanted >= OTHER_BANK_SLOTS && number < SLOTS; bank++) {
        wanted -= OTHER_BANK_SLOTS;
    }
    open_bank(bank);
    slots_left_in_bank = OTHER_BANK_SLOTS - wanted;
    slot = (Slot *)(AT(0xA000) + 2 * AREA_BYTES) + wanted;
}

static void next_slot(void) {
    slot++;
    if (++number >= FIRST_BANK_SLOTS && slot >= (Slot *)(0xC000 - sizeof(Slot))) {
        open_slot(number);
    }
}

#define EACH_SLOT for (open_slot(0); number < SLOTS; next_slot())

// ## Finding
static uint8_t key_length(void) {
    if (record.kind == RECORD_TABLE) {
        return record.version == 1 ? sizeof(OldRulesKey) + 1 : sizeof(RulesKey) + 1;
    }
    return record.kind == RECORD_SUSPENDED ? sizeof record.as.game.rules.mode : 0;
}

// A menu may look for a dozen records, so these two loops are kept as plain as can be. They return
// how many slots are left when they stop.
static uint8_t skip_other_kinds(const Slot *next, uint8_t left) {
    do {
        if (next->record.kind == record.kind) {
            break;
        }
        next++;
    } while (--left > 0);
    return left;
}

static uint8_t skip_current(const Slot *next, uint8_t left) {
    do {
        if (next->mark != CURRENT) {
            break;
        }
        next++;
    } while (--left > 0);
    return left;
}

// Opens the first slot from `first` on at which `skip` stops, if that is before `end`.
static bool seek(uint8_t first, uint8_t end, uint8_t (*skip)(const Slot *, uint8_t)) {
    while (first < end) {
        open_slot(first);
        uint8_t count = slots_left_in_bank < end - first ? slots_left_in_bank : end - first;
        uint8_t left = skip(slot, count);
        first += count - left;
        if (left > 0) {
            open_slot(first);
            return true;
        }
    }
    return false;
}

// Opens the next record that begins with the same bytes as `record`.
static bool find_from(uint8_t first, uint8_t length) {
    if (first >= records_end) {
        return false;
    }
    for (open_slot(first); number < records_end; next_slot()) {
        if (slot->record.kind != record.kind && !seek(number, records_end, skip_other_kinds)) {
            break;
        }
        if (slot->mark == CURRENT && bytes_alike(&slot->record, &record, length) == length) {
            return true;
        }
    }
    return false;
}

static bool find(void) {
    return find_from(0, offsetof(Record, as) + key_length());
}

// Opens the last of so many free slots.
static bool find_free(uint8_t count) {
    for (uint8_t first = 0; seek(first, SLOTS, skip_current); first = number + 1) {
        if (--count == 0) {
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
    EACH_SLOT {
        if (slot->mark != CURRENT && slot->mark != OUTGOING) {
            continue;
        }
        if (slot->checksum == quick_checksum(&slot->record, sizeof record)) {
            records_end = number + 1;
        } else {
            POKE(&slot->mark, UNMARKED);
        }
    }
    EACH_SLOT {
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
    record_is_kept = false;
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
    record_is_kept = false;
    record.version = version;
    record.kind = kind;
    bool is_found = find_from(first, offsetof(Record, as));
    if (is_found) {
        record = slot->record;
    }
    records_close();
    return is_found ? number : SLOTS;
}

uint8_t records_free_slot(void) {
    bool is_found = find_free(1);
    records_close();
    return is_found ? number : SLOTS;
}

void record_write(uint8_t fresh) {
    open_slot(fresh);
    slot->record = record;
    slot->checksum = quick_checksum(&record, sizeof record);
    records_close();
}

void record_commit(uint8_t fresh, uint8_t old) {
    if (old < SLOTS) {
        set_mark(old, OUTGOING);
    }
    set_mark(fresh, CURRENT);
    if (old < SLOTS) {
        set_mark(old, UNMARKED);
    }
    records_close();
    records_end = fresh < records_end ? records_end : fresh + 1;
}

bool record_store(void) {
    uint8_t old = find() ? number : SLOTS;
    bool needs_reserve = old == SLOTS && record.kind == RECORD_TABLE;
    uint8_t fresh = needs_reserve && !find_free(RESERVED_SLOTS + 1) ? SLOTS : records_free_slot();
    if (fresh < SLOTS) {
        record_write(fresh);
        record_commit(fresh, old);
    }
    records_close();
    return fresh < SLOTS;
}

void record_erase(void) {
    if (find()) {
        POKE(&slot->mark, UNMARKED);
    }
    records_close();
}
