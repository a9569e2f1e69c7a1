#include "shell/progress.h"

#include "base/bytes.h"
#include "shell/screen.h"
#include "shell/settings.h"

void progress_read(const Setup *setup, Table *table) {
    Setup played;
    played = *setup;
    played.players[0] = PLAYER_HUMAN;
    if (setup_validate(&played) == NULL) {
        shell.port->storage->read_table(&played, table);
    } else {
        bytes_clear(table, sizeof *table);
    }
}

// ## Campaigns
//
// A level that is played outside any campaign is a campaign of one.
uint8_t level_count(const Setup *setup, const Campaign *campaign) {
    if (campaign != NULL) {
        return campaign->level_count;
    }
    return setup->level != NULL ? 1 : (uint8_t)setup->mode->options[0].max;
}

uint8_t level_number(const Setup *setup, const Campaign *campaign) {
    if (setup->level == NULL) {
        return (uint8_t)setup->values[0];
    }
    uint8_t number = level_count(setup, campaign);
    while (number > 1 && campaign->levels[number - 1] != setup->level) {
        number--;
    }
    return number;
}

void level_select(Setup *setup, const Campaign *campaign, uint8_t number) {
    setup->values[0] = campaign != NULL ? 1 : number;
    if (campaign != NULL) {
        setup->level = campaign->levels[number - 1];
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

// Settings from before levels were locked may name a level to start on, and it stays open.
uint8_t level_furthest(const Setup *setup, const Campaign *campaign) {
    uint8_t first =
        campaign == NULL && setup->level == NULL ? (uint8_t)settings_of(setup)->values[0] : 1;
    uint8_t last = level_count(setup, campaign);
    Setup level;
    level = *setup;
    for (uint8_t number = last; number >= first; number--) {
        Table table;
        level_select(&level, campaign, number);
        progress_read(&level, &table);
        if (table.stars > 0) {
            return number < last ? number + 1 : last;
        }
    }
    return first;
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

void daily_write_date(const Setup *setup, Text *text) {
    text_add_number(text, setup->values[YEAR]);
    for (uint8_t part = MONTH; part <= DAY; part++) {
        text_add(text, setup->values[part] < 10 ? "-0" : "-");
        text_add_number(text, setup->values[part]);
    }
}

// The rules know the calendar: they refuse a day that its month does not have.
static void go_back_a_day(Setup *setup) {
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

uint16_t daily_streak(const Setup *setup) {
    Setup day;
    day = *setup;
    Table table;
    progress_read(&day, &table);
    uint16_t streak = table.count > 0;
    for (;; streak++) {
        go_back_a_day(&day);
        progress_read(&day, &table);
        if (table.count == 0) {
            return streak;
        }
    }
}
