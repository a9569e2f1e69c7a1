// What decides a game's rules, with numbers in place of pointers, for the battery and the cable.
// These structs are formats: SDCC adds no padding, and puts a number's low byte first.
#ifndef PORTS_GB_RULES_KEY_H
#define PORTS_GB_RULES_KEY_H

#include "core/game.h"

enum { KEY_OPTIONS = 8, OLD_KEY_OPTIONS = 6 };

typedef struct {
    uint16_t mode; // its `mode_tag`
    uint8_t rules_version;
    uint8_t level; // its place among the game's, from 1; or 0 for none
    uint16_t values[KEY_OPTIONS];
} RulesKey;

// Release 1 had only version 1 of the rules, and named a mode by its place in the game.
typedef struct {
    uint8_t mode;
    uint8_t level;
    uint16_t values[OLD_KEY_OPTIONS];
} OldRulesKey;

// A checksum of the mode's name, which holds however many modes come before it.
uint16_t mode_tag(const Mode *mode);
const Mode *mode_with_tag(uint16_t tag); // or NULL

uint8_t level_number_of(const Level *level);
const Level *level_with_number(uint8_t number); // or NULL

void rules_key_of(const Setup *setup, RulesKey *key);

// Gives the setup the default players. Returns false if this cartridge has no such rules.
bool rules_key_apply(const RulesKey *key, Setup *setup);

// The mode that had this place in release 1, or NULL.
const Mode *old_mode_at(uint8_t place);
void rules_key_from_old(const OldRulesKey *old, RulesKey *key);

// Two running sums of bytes, from 1 and 0: Fletcher's checksum, modulo 256.
enum { QUICK_CHECKSUM_START = 1 };
uint16_t quick_checksum(const void *bytes, uint8_t count);
uint16_t quick_checksum_add(const void *bytes, uint16_t sums, uint8_t count);

#endif
