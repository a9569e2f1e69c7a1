// The battery RAM as a store of small records, which a power cut at any write cannot damage.
//
// It has four banks of 8 KiB. The first is 102 slots of 80 bytes, as it was in release 1. Each of
// the others is two areas of 3,584 bytes for suspended games, and then 12 more slots. A slot is:
//
//     0  mark: 0xB2 if in use, 0xB1 if being replaced   3  the format's version: 1 or 2
//     1  `quick_checksum` of bytes 3 to 79              4  the kind of record
//     5  the record, as in formats.h
//
// Nothing is ever changed in place. The new record goes into a free slot, its mark last, and only
// then does the old one lose its mark. So one of them is always whole.
#ifndef PORTS_GB_SAVE_RECORDS_H
#define PORTS_GB_SAVE_RECORDS_H

#include "ports/gb/save/formats.h"

enum { SLOTS = 138, AREAS = 6, AREA_BYTES = 3584 };

// All of these work on this one. Whoever needs it over several frames sets `record_is_kept`, which
// is cleared when another takes its place.
extern Record record;
extern bool record_is_kept;

// No slot from this one on is in use.
extern uint8_t records_end;

// At power-on: drops noise, and finishes or undoes a replacement that was cut short.
void records_repair(void);

// Makes it all zeros, of the newest version. Set its key next.
void record_begin(uint8_t kind);

// These find the stored record by its version, kind and key. They return false if there is none, or
// no room for one.
bool record_load(void);
bool record_store(void);
void record_erase(void);

// The steps of `record_store`, for one who has no time for all at once. SLOTS stands for none.
uint8_t records_free_slot(void);
void record_write(uint8_t fresh);
void record_commit(uint8_t fresh, uint8_t old);

// Loads the next record of a kind and version, from a slot on. Returns its slot, or SLOTS.
uint8_t record_load_next(uint8_t first, uint8_t version, uint8_t kind);

// An area can be reached until `records_close`, and none of the above may be called meanwhile.
uint8_t *records_open_area(uint8_t area);
void records_close(void);

#endif
