// # A plan
//
// All that decides a game and what it counts for. It is a value: starting a match copies it, and
// changes nothing else.
#ifndef STORE_PLAN_H
#define STORE_PLAN_H

#include "core/game.h"

// The user's own campaign: a folder of levels.
typedef struct {
    const char *id; // never changes, and is no other's. An unfinished game stores it.
    const char *name;
    const Level *const *levels;
    uint8_t level_count;
} Campaign;

// The user's own levels and campaigns, from 0 up to the first NULL. Any of these may be NULL.
typedef struct {
    const Level *(*level_at)(uint8_t index);
    const Campaign *(*campaign_at)(uint8_t index);
    const Campaign *(*unlisted_campaign)(const char *id); // as a command line may have named
} Shelf;

const Campaign *shelf_campaign_at(const Shelf *shelf, uint8_t index);
const Campaign *shelf_campaign_with_id(const Shelf *shelf, const char *id);

typedef struct {
    Setup setup;              // not yet validated
    const Campaign *campaign; // the user's, or NULL
    uint8_t place;            // of its level in that campaign, from 1
    uint32_t game_id;         // once it has started
    bool seed_is_fixed;       // or else each game gets a fresh one
    bool is_practice;         // a locked level or another day's game: it adds no progress
    bool is_challenge;        // somebody's replay, played afresh
    bool is_from_server;      // it was chosen on one of a server's screens, and leads back there
    bool is_trial;            // of a level that is being made: it leaves nothing behind
} Plan;

// For going on to other levels, which get seeds of their own.
void plan_end_challenge(Plan *plan);

// ## In a campaign's mode
//
// Levels are counted from 1. One that is played outside any campaign is a campaign of one.
#define IS_CAMPAIGN(mode) ((mode)->level_name != NULL)

uint8_t level_count(const Plan *plan);
uint8_t level_number(const Plan *plan);
void level_select(Plan *plan, uint8_t number);
const char *level_title(const Setup *setup);
const char *level_hint(const Setup *setup); // or NULL

// ## In words
void daily_write_date(const Setup *setup, Text *text);

// What tells one unfinished game from another, like "duel against hard" or "adventure, level 3".
void plan_describe(const Plan *plan, Text *text);

// Like "3 - 5", or "40" in a game for one.
void standing_describe(const Setup *setup, const Standing *standing, Text *text);

#endif
