// What the records in the battery RAM hold. No struct here may ever change, or depend on a
// capacity: another layout is another version. SDCC adds no padding, and puts a number's low byte
// first.
#ifndef PORTS_GB_SAVE_FORMATS_H
#define PORTS_GB_SAVE_FORMATS_H

#include "ports/gb/rules_key.h"

enum { SAVE_VERSION = 2, RECORD_BYTES = 75 };
enum { RECORD_SETTINGS = 1, RECORD_TABLE, RECORD_SUSPENDED };

_Static_assert(PLAYER_EXPERT == 4 && PLAYER_NONE == 5, "records hold the players' numbers");

// ## Version 2
//
// Each mode has an entry in `modes`, and an entry's values follow it, a byte each.
typedef struct {
    uint16_t mode; // a tag; 0 ends the entries
    uint8_t players[2];
    uint8_t level;
    uint8_t value_count;
} StoredMode;

typedef struct {
    uint16_t mode; // the chosen one's tag
    uint8_t sound;
    char initials[3];
    uint8_t modes[69];
} StoredSettings;

typedef struct {
    char initials[3];
    uint16_t points;
    uint32_t game_id;
} StoredScore;

// Its key is `rules` and `rival`.
typedef struct {
    RulesKey rules;
    uint8_t rival;
    uint16_t serial; // higher than that of every table that changed before it
    uint8_t count;
    StoredScore scores[5];
    uint16_t wins, losses;
    uint8_t stars;
} StoredTable;

// Its key is `rules.mode`. Its area holds the game's state as SDCC lays it out, and then each
// seat's AI state. A release that lays a state out otherwise must convert those of the size that it
// had here.
typedef struct {
    RulesKey rules;
    uint8_t players[2];
    uint32_t seed, game_id;
    uint8_t pads[2], undecided; // what the computer players have decided on
    uint8_t area;
    uint16_t state_size, ai_size;
    uint16_t area_checksum;
} StoredGame;

// ## Version 1
typedef struct {
    uint16_t mode;
    struct {
        uint16_t values[OLD_KEY_OPTIONS];
        uint16_t players[2];
    } modes[4];
    uint8_t sound;
    char initials[4];
} OldSettings;

// Its key is `rules` and `rival`.
typedef struct {
    OldRulesKey rules;
    uint8_t rival;
    uint8_t count;
    struct {
        char initials[4];
        uint16_t points;
    } scores[5];
    uint16_t wins, losses;
} OldTable;

typedef struct {
    uint8_t version, kind;
    union {
        StoredSettings settings;
        StoredTable table;
        StoredGame game;
        OldSettings old_settings;
        OldTable old_table;
        uint8_t bytes[RECORD_BYTES];
    } as;
} Record;

#endif
