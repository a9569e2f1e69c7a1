#include "ports/gb/save/suspended.h"

#include <string.h>

#include "ports/gb/save/records.h"

_Static_assert(STATE_CAPACITY + MAX_SEATS * sizeof(AiState) <= AREA_BYTES,
               "a game must fit an area");

static StoredGame *const stored = &record.as.game;

static void begin(const Mode *mode) {
    record_begin(RECORD_SUSPENDED);
    stored->rules.mode = mode_tag(mode);
}

static uint16_t area_length(void) {
    return stored->state_size + MAX_SEATS * stored->ai_size;
}

static uint8_t free_area(void) {
    uint8_t used = 0;
    for (uint8_t slot = 0; (slot = record_load_next(slot, SAVE_VERSION, RECORD_SUSPENDED)) < SLOTS;
         slot++) {
        used |= (uint8_t)(1 << stored->area);
    }
    uint8_t area = 0;
    for (; used & 1; used >>= 1) {
        area++;
    }
    return area;
}

static void write_area(const Match *match) {
    uint8_t *area = records_open_area(stored->area);
    uint8_t *at = area + stored->state_size;
    memcpy(area, &match->state, stored->state_size);
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++, at += stored->ai_size) {
        if (IS_COMPUTER(stored->players[seat])) {
            memcpy(at, match->seats[seat].context, stored->ai_size);
        }
    }
    stored->area_checksum = quick_checksum(area, area_length());
    records_close();
}

bool suspended_store(const Match *match, uint32_t game_id) {
    const Setup *setup = &match->setup;
    uint8_t area = free_area();
    if (area >= AREAS) {
        return false;
    }
    begin(setup->mode);
    rules_key_of(setup, &stored->rules);
    memcpy(stored->players, setup->players, MAX_SEATS);
    memcpy(stored->pads, match->pads, MAX_SEATS);
    stored->undecided = match->undecided;
    stored->seed = setup->seed;
    stored->game_id = game_id;
    stored->area = area;
    stored->state_size = setup->mode->state_size;
    stored->ai_size = (uint16_t)ai_size(setup->mode);
    write_area(match);
    return record_store();
}

bool suspended_exists(const Game *game, const Mode *mode) {
    (void)game;
    begin(mode);
    return record_load();
}

const char *suspended_load(const Game *game, const Mode *mode, Setup *setup, uint32_t *game_id) {
    if (!suspended_exists(game, mode)) {
        return "The game is gone.";
    }
    if (!rules_key_apply(&stored->rules, setup) || stored->state_size != setup->mode->state_size) {
        return "A later release saved this game.";
    }
    memcpy(setup->players, stored->players, MAX_SEATS);
    setup->seed = stored->seed;
    *game_id = stored->game_id;
    bool is_whole =
        stored->area < AREAS && area_length() <= AREA_BYTES &&
        quick_checksum(records_open_area(stored->area), area_length()) == stored->area_checksum;
    records_close();
    return is_whole ? setup_validate(setup) : "The saved game is damaged.";
}

// A computer player whose state has changed since simply takes the game over afresh.
void suspended_restore(Match *match) {
    const Mode *mode = match->setup.mode;
    suspended_exists(match->setup.game, mode);
    const uint8_t *at = records_open_area(stored->area);
    memcpy(&match->state, at, stored->state_size);
    at += stored->state_size;
    for (uint8_t seat = 0; seat < MAX_SEATS; seat++, at += stored->ai_size) {
        if (IS_COMPUTER(stored->players[seat]) && stored->ai_size == ai_size(mode)) {
            memcpy(match->seats[seat].context, at, stored->ai_size);
        }
    }
    records_close();
    memcpy(match->pads, stored->pads, MAX_SEATS);
    match->undecided = stored->undecided & match->sourced;
}

void suspended_discard(const Game *game, const Mode *mode) {
    (void)game;
    begin(mode);
    record_erase();
}
