#include "ports/gb/rules_key.h"

#include <string.h>

_Static_assert(MAX_OPTIONS <= KEY_OPTIONS, "more options need a new version of the formats");
_Static_assert(sizeof(RulesKey) == 20 && sizeof(OldRulesKey) == 14, "these are formats");

uint16_t quick_checksum(const void *bytes, uint8_t count) {
    return quick_checksum_add(bytes, QUICK_CHECKSUM_START, count);
}

uint16_t mode_tag(const Mode *mode) {
    return quick_checksum(mode->name, (uint8_t)strlen(mode->name));
}

const Mode *mode_with_tag(uint16_t tag) {
    for (uint8_t i = 0; i < games[0]->mode_count; i++) {
        if (mode_tag(games[0]->modes[i]) == tag) {
            return games[0]->modes[i];
        }
    }
    return NULL;
}

uint8_t level_number_of(const Level *level) {
    return level != NULL ? (uint8_t)(level - games[0]->levels + 1) : 0;
}

const Level *level_with_number(uint8_t number) {
    return number > 0 && number <= games[0]->level_count ? &games[0]->levels[number - 1] : NULL;
}

void rules_key_of(const Setup *setup, RulesKey *key) {
    memset(key, 0, sizeof *key);
    key->mode = mode_tag(setup->mode);
    key->rules_version = setup->mode->rules_version;
    key->level = level_number_of(setup->level);
    memcpy(key->values, setup->values, sizeof setup->values);
}

bool rules_key_apply(const RulesKey *key, Setup *setup) {
    const Mode *mode = mode_in_version(mode_with_tag(key->mode), key->rules_version);
    if (mode == NULL || key->level > games[0]->level_count) {
        return false;
    }
    setup_defaults(setup, games[0], mode);
    setup->level = level_with_number(key->level);
    memcpy(setup->values, key->values, sizeof setup->values);
    return true;
}

// ## Release 1
const Mode *old_mode_at(uint8_t place) {
    static const char *const old_names[] = {"modern", "endless", "campaign", "duel", "classic"};
    for (uint8_t name = 0; name < COUNT_OF(old_names); name++) {
        for (uint8_t i = 0; i < games[0]->mode_count; i++) {
            if (strings_equal(games[0]->modes[i]->name, old_names[name]) && place-- == 0) {
                return games[0]->modes[i];
            }
        }
    }
    return NULL;
}

void rules_key_from_old(const OldRulesKey *old, RulesKey *key) {
    const Mode *mode = old_mode_at(old->mode);
    memset(key, 0, sizeof *key);
    key->mode = mode != NULL ? mode_tag(mode) : 0;
    key->rules_version = 1;
    key->level = old->level;
    memcpy(key->values, old->values, sizeof old->values);
}
