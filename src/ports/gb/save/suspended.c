// Unfinished games in the battery RAM, one for each mode. store/store.h says what these do. A
// game's id in the menus is its mode's place.
#include <string.h>

#include "ports/gb/save/battery.h"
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

bool store_suspend(Plan *plan, const Match *match, bool is_in_play) {
    (void)is_in_play;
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
    stored->game_id = plan->game_id;
    stored->area = area;
    stored->state_size = setup->mode->state_size;
    stored->ai_size = (uint16_t)ai_size(setup->mode);
    write_area(match);
    return record_store();
}

static bool find(const Mode *mode) {
    begin(mode);
    return record_load();
}

// One that was too short to be kept leaves the one before it.
void store_finish(const Plan *plan) {
    if (find(plan->setup.mode) && stored->game_id == plan->game_id) {
        record_erase();
    }
}

bool store_latest(const Game *game, const Mode *mode, Unfinished *unfinished) {
    (void)game;
    for (uint8_t i = 0; !find(mode); i++) {
        if (i == games[0]->mode_count) {
            return false;
        }
        mode = games[0]->modes[i];
    }
    unfinished->id = mode_index_of(games[0], mode);
    unfinished->game = games[0];
    unfinished->mode = mode;
    return true;
}

// Returns whether this cartridge can play it.
static bool read_plan(Plan *plan) {
    memset(plan, 0, sizeof *plan);
    Setup *setup = &plan->setup;
    if (!rules_key_apply(&stored->rules, setup) || stored->state_size != setup->mode->state_size) {
        return false;
    }
    memcpy(setup->players, stored->players, MAX_SEATS);
    setup->seed = stored->seed;
    plan->game_id = stored->game_id;
    return true;
}

bool store_would_replace(const Mode *mode, Unfinished *unfinished) {
    Plan plan;
    if (!find(mode)) {
        return false;
    }
    unfinished->id = mode_index_of(games[0], mode);
    text_set(&unfinished->about, "");
    text_set(&unfinished->score, "");
    if (read_plan(&plan) && stored->area < AREAS) {
        plan_describe(&plan, &unfinished->about);
        standing_describe(&plan.setup, (const Standing *)records_open_area(stored->area),
                          &unfinished->score);
        records_close();
    }
    return true;
}

const char *store_load(uint32_t id, const Shelf *shelf, Plan *plan) {
    (void)shelf;
    if (!find(games[0]->modes[(uint8_t)id])) {
        return "The game is gone.";
    }
    if (!read_plan(plan)) {
        return "A later release saved this game.";
    }
    bool is_whole =
        stored->area < AREAS && area_length() <= AREA_BYTES &&
        quick_checksum(records_open_area(stored->area), area_length()) == stored->area_checksum;
    records_close();
    return is_whole ? setup_validate(&plan->setup) : "The saved game is damaged.";
}

// A computer player whose state has changed since simply takes the game over afresh.
void store_restore(Plan *plan, Match *match) {
    (void)plan;
    const Mode *mode = match->setup.mode;
    find(mode);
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
