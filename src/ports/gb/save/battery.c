#include "ports/gb/save/battery.h"

#include <string.h>

#include "ports/gb/save/records.h"
#include "ports/gb/sound.h"

_Static_assert(MAX_SEATS == 2 && INITIALS == 3, "others need a new version of the save");

// The menus set no number this high, so it can only be the default.
enum { DEFAULT_VALUE = 0xFF };

static GameSettings *const settings = &shell.settings.games[0];

// ## Settings
static bool store_settings(void) {
    StoredSettings *stored = &record.as.settings;
    uint8_t *at = stored->modes;
    record_begin(RECORD_SETTINGS);
    stored->mode = mode_tag(games[0]->modes[settings->mode]);
    stored->sound = (uint8_t)shell.settings.port[OPTION_SOUND];
    memcpy(stored->initials, shell.settings.initials, INITIALS);
    for (uint8_t m = 0; m < games[0]->mode_count; m++) {
        const Mode *mode = games[0]->modes[m];
        const ModeSettings *chosen = &settings->modes[m];
        StoredMode *entry = (StoredMode *)at;
        if (at + sizeof *entry + mode->option_count > stored->modes + sizeof stored->modes) {
            break;
        }
        entry->mode = mode_tag(mode);
        entry->players[0] = (uint8_t)chosen->players[0];
        entry->players[1] = (uint8_t)chosen->players[1];
        entry->level = level_number_of(chosen->level);
        entry->value_count = mode->option_count;
        at += sizeof *entry;
        for (uint8_t i = 0; i < mode->option_count; i++) {
            *at++ = chosen->values[i] < DEFAULT_VALUE ? (uint8_t)chosen->values[i] : DEFAULT_VALUE;
        }
    }
    return record_store();
}

void battery_save_settings(void) {
    store_settings();
}

static void set_value(const Mode *mode, uint8_t index, uint16_t value) {
    const Option *option = &mode->options[index];
    if (index < mode->option_count && value >= option->min && value <= option->max) {
        settings->modes[mode_index_of(games[0], mode)].values[index] = value;
    }
}

static void set_players(const Mode *mode, uint16_t first, uint16_t second, uint8_t level) {
    ModeSettings *chosen = &settings->modes[mode_index_of(games[0], mode)];
    if (first < PLAYER_NONE && second <= PLAYER_NONE) {
        chosen->players[0] = first;
        chosen->players[1] = second;
    }
    chosen->level = level_with_number(level);
}

static void set_general(const Mode *mode, uint8_t sound, const char *initials) {
    settings->mode = mode != NULL ? mode_index_of(games[0], mode) : 0;
    shell.settings.port[OPTION_SOUND] = sound != 0;
    memcpy(shell.settings.initials, initials, INITIALS);
}

static void apply_settings(void) {
    const StoredSettings *stored = &record.as.settings;
    const uint8_t *end = stored->modes + sizeof stored->modes;
    set_general(mode_with_tag(stored->mode), stored->sound, stored->initials);
    for (const uint8_t *at = stored->modes; at + sizeof(StoredMode) <= end;) {
        const StoredMode *entry = (const StoredMode *)at;
        const Mode *mode = mode_with_tag(entry->mode);
        at += sizeof *entry;
        for (uint8_t i = 0; i < entry->value_count && at < end; i++, at++) {
            if (mode != NULL && *at != DEFAULT_VALUE) {
                set_value(mode, i, *at);
            }
        }
        if (mode != NULL) {
            set_players(mode, entry->players[0], entry->players[1], entry->level);
        }
    }
}

// ## Version 1
//
// Each old record is erased only once its new one is stored, so this too can be cut short anywhere.
static void apply_old_settings(void) {
    const OldSettings *old = &record.as.old_settings;
    set_general(old_mode_at((uint8_t)old->mode), old->sound, old->initials);
    for (uint8_t m = 0; m < COUNT_OF(old->modes) && old_mode_at(m) != NULL; m++) {
        const Mode *mode = old_mode_at(m);
        for (uint8_t i = 0; i < mode_in_first_version(mode)->option_count; i++) {
            set_value(mode, i, old->modes[m].values[i]);
        }
        set_players(mode, old->modes[m].players[0], old->modes[m].players[1], 0);
    }
}

static void convert_old_records(uint8_t kind, bool (*convert)(void)) {
    for (uint8_t slot = 0; (slot = record_load_next(slot, 1, kind)) < SLOTS; slot++) {
        if (convert()) {
            record_load_next(slot, 1, kind);
            record_erase();
        }
    }
}

static bool convert_old_settings(void) {
    apply_old_settings();
    return store_settings();
}

void battery_open(void) {
    records_repair();
    tables_open();
    convert_old_records(RECORD_SETTINGS, convert_old_settings);
    convert_old_records(RECORD_TABLE, tables_convert_old);
    record_begin(RECORD_SETTINGS);
    if (record_load()) {
        apply_settings();
    }
}

// ## What a cartridge's store has little to do for
//
// Nobody else writes to it, and it records nothing.
bool store_refresh(void) {
    return false;
}

void store_begin(Plan *plan, Match *match) {
    (void)plan;
    (void)match;
    record_is_kept = false; // by the last game's save
}

void store_claim(Plan *plan) {
    (void)plan;
}

void store_save_replay(bool has_begun) {
    (void)has_begun;
}
