#include "store/plan.h"

#include "store/table.h"

const Campaign *shelf_campaign_at(const Shelf *shelf, uint8_t index) {
    return shelf->campaign_at != NULL ? shelf->campaign_at(index) : NULL;
}

const Campaign *shelf_campaign_with_id(const Shelf *shelf, const char *id) {
    const Campaign *campaign;
    for (uint8_t index = 0; (campaign = shelf_campaign_at(shelf, index)) != NULL; index++) {
        if (strings_equal(campaign->id, id)) {
            return campaign;
        }
    }
    return shelf->unlisted_campaign != NULL ? shelf->unlisted_campaign(id) : NULL;
}

void plan_end_challenge(Plan *plan) {
    plan->seed_is_fixed &= !plan->is_challenge;
    plan->is_challenge = false;
}

// ## In a campaign's mode
uint8_t level_count(const Plan *plan) {
    if (plan->campaign != NULL) {
        return plan->campaign->level_count;
    }
    return plan->setup.level != NULL ? 1 : (uint8_t)plan->setup.mode->options[0].max;
}

uint8_t level_number(const Plan *plan) {
    if (plan->campaign != NULL) {
        return plan->place;
    }
    return plan->setup.level != NULL ? 1 : (uint8_t)plan->setup.values[0];
}

// The user's level always goes by number 1, so that it has one table wherever it stands.
void level_select(Plan *plan, uint8_t number) {
    plan->place = number;
    plan->setup.values[0] = plan->campaign != NULL ? 1 : number;
    if (plan->campaign != NULL) {
        plan->setup.level = plan->campaign->levels[number - 1];
    }
}

const char *level_title(const Setup *setup) {
    return setup->level != NULL ? setup->level->name
                                : setup->mode->level_name((uint8_t)setup->values[0]);
}

const char *level_hint(const Setup *setup) {
    const char *(*hint_of)(uint8_t) = setup->mode->level_hint;
    if (setup->level != NULL) {
        return setup->level->hint;
    }
    return hint_of != NULL ? hint_of((uint8_t)setup->values[0]) : NULL;
}

// ## In words
void daily_write_date(const Setup *setup, Text *text) {
    text_add_number(text, setup->values[0]);
    for (uint8_t part = 1; part < 3; part++) {
        text_add(text, setup->values[part] < 10 ? "-0" : "-");
        text_add_number(text, setup->values[part]);
    }
}

static void describe_rivals(const Setup *setup, Text *text) {
    uint8_t rivals[MAX_SEATS];
    uint8_t count = table_rivals(setup, rivals);
    for (uint8_t i = 0; i < count; i++) {
        text_add(text, i == 0 ? " against " : ", ");
        text_add(text, player_words[rivals[i]]);
    }
}

void plan_describe(const Plan *plan, Text *text) {
    const Setup *setup = &plan->setup;
    text_add(text, mode_title(setup->mode));
    if (IS_CAMPAIGN(setup->mode)) {
        text_add(text, ", level ");
        text_add_number(text, level_number(plan));
        text_add(text, ": ");
        text_add(text, level_title(setup));
        return;
    }
    if (setup->mode->is_daily) {
        text_add_char(text, ' ');
        daily_write_date(setup, text);
    }
    describe_rivals(setup, text);
    if (setup->level != NULL) {
        text_add(text, " on ");
        text_add(text, setup->level->name);
    }
}

void standing_describe(const Setup *setup, const Standing *standing, Text *text) {
    uint8_t sides = setup_sides(setup);
    for (uint8_t side = 0; side < sides; side++) {
        text_add(text, side > 0 ? " - " : "");
        text_add_number(text, standing->score[side]);
    }
}
