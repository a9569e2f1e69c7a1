#include "shell/progress.h"

#include "base/bytes.h"
#include "shell/settings.h"

void progress_read(const Setup *setup, Table *table) {
    Setup played;
    played = *setup;
    played.players[0] = PLAYER_HUMAN;
    if (setup_validate(&played) == NULL) {
        store_read_table(&played, table);
    } else {
        bytes_clear(table, sizeof *table);
    }
}

// ## Campaigns
static void read_level(Plan *plan, uint8_t number, Table *table) {
    level_select(plan, number);
    progress_read(&plan->setup, table);
}

// A level that was won in practice counts once the player has come to it. Settings from before
// levels were locked may name a level to start on, and it stays open.
uint8_t level_furthest(const Plan *plan) {
    bool is_built_in = plan->campaign == NULL && plan->setup.level == NULL;
    uint8_t first = is_built_in ? (uint8_t)settings_of(&plan->setup)->values[0] : 1;
    uint8_t furthest = level_count(plan);
    Plan level;
    level = *plan;
    for (uint8_t number = furthest; number >= first; number--) {
        Table table;
        read_level(&level, number, &table);
        if (table.stars == 0) {
            furthest = number;
        } else if (!table.is_practice) {
            break;
        }
    }
    return furthest;
}

// ## The daily game
enum { YEAR, MONTH, DAY };

void daily_select_today(Setup *setup) {
    Date today;
    shell.port->today(&today);
    setup->values[YEAR] = today.year;
    setup->values[MONTH] = today.month;
    setup->values[DAY] = today.day;
}

// The rules know the calendar: they refuse a day that its month does not have.
void daily_go_back(Setup *setup) {
    uint16_t *date = setup->values;
    if (--date[DAY] > 0) {
        return;
    }
    if (--date[MONTH] == 0) {
        date[MONTH] = 12;
        date[YEAR]--;
    }
    for (date[DAY] = 31; date[DAY] > 28 && setup_validate(setup) != NULL;) {
        date[DAY]--;
    }
}

static bool was_played_on_its_day(const Setup *day) {
    Table table;
    progress_read(day, &table);
    return table.count > 0 && !table.is_practice;
}

uint16_t daily_streak(const Setup *setup) {
    Setup day;
    day = *setup;
    uint16_t streak = was_played_on_its_day(&day);
    for (daily_go_back(&day); was_played_on_its_day(&day); daily_go_back(&day)) {
        streak++;
    }
    return streak;
}

// ## Either
void progress_catch_up(Plan *plan) {
    if (IS_CAMPAIGN(plan->setup.mode)) {
        level_select(plan, level_furthest(plan));
    } else if (plan->setup.mode->is_daily) {
        daily_select_today(&plan->setup);
    }
}

bool progress_is_out_of_turn(const Plan *plan) {
    const Setup *setup = &plan->setup;
    if (IS_CAMPAIGN(setup->mode)) {
        return (plan->campaign == NULL && setup->level != NULL) ||
               level_number(plan) > level_furthest(plan);
    }
    if (!setup->mode->is_daily) {
        return false;
    }
    Date today;
    shell.port->today(&today);
    return setup->values[YEAR] != today.year || setup->values[MONTH] != today.month ||
           setup->values[DAY] != today.day;
}
