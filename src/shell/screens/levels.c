// A campaign's levels, each with its stars and its best result. They unlock in turn.
#include "shell/choices.h"
#include "shell/screens/screens.h"

enum { LEVELS_A_PAGE = 12 };

static Plan *const plan = &shell.plan;

static void turn_to_chosen_level(void) {
    shell.screens.page = (uint8_t)((level_number(plan) - 1) / LEVELS_A_PAGE);
}

// ## Which campaign
//
// Value 0 is the mode's own, and the user's follow. One that is in no list comes last, while it is
// shown.
static const Campaign *campaign_at(uint32_t value) {
    const Campaign *listed =
        value > 0 ? shelf_campaign_at(&shell.port->shelf, (uint8_t)(value - 1)) : NULL;
    return listed == NULL && value > 0 ? plan->campaign : listed;
}

static const char *describe_campaign(uint8_t index, Range *range) {
    (void)index;
    uint8_t count = 0;
    range->value = 0;
    while (shelf_campaign_at(&shell.port->shelf, count) != NULL) {
        count++;
        range->value = campaign_at(count) == plan->campaign ? count : range->value;
    }
    if (plan->campaign != NULL && range->value == 0) {
        range->value = ++count;
    }
    range->max = count;
    return "Campaign";
}

static void set_campaign(uint8_t index, uint32_t value) {
    (void)index;
    plan->campaign = campaign_at(value);
    plan->setup.level = NULL;
    progress_catch_up(plan);
    turn_to_chosen_level();
    if (plan->setup.mode == shell.chosen.setup.mode) {
        shell.chosen.campaign = plan->campaign;
        select_mode_again();
    }
}

static void name_campaign(uint8_t index, uint32_t value, Text *text) {
    (void)index;
    text_add(text, value > 0 ? campaign_at(value)->name : "built in");
}

// ## The levels
static void play_level(uint8_t number) {
    level_select(plan, number);
    plan->is_practice = plan->campaign == NULL && plan->setup.level != NULL;
    play_plan(0);
}

static bool preview_level(uint8_t number, Setup *setup) {
    Plan level;
    level = *plan;
    level_select(&level, number);
    *setup = level.setup;
    return true;
}

static void write_level(uint8_t number, bool is_unlocked) {
    static const Card card = {play_level, preview_level};
    Setup setup;
    preview_level(number, &setup);
    Text *text = is_unlocked ? menu_card("", &card, number) : menu_line(LINE_LOCKED, "");
    text_add_number(text, number);
    text_add_char(text, ' ');
    text_add(text, level_title(&setup));
    text_add_char(text, '\t');
    if (!is_unlocked) {
        return;
    }
    Table table;
    progress_read(&setup, &table);
    if (table.count > 0 && !shell.port->has_pad_only) {
        text_add_number(text, table.scores[0].points);
        text_add_char(text, ' ');
    }
    menu_add_stars(text, table.stars);
    if (shell.view.cursor == NO_CURSOR && number == level_number(plan)) {
        shell.view.cursor = shell.view.line_count - 1;
    }
}

static void write_menu(void) {
    static const Choice campaign_choice = {describe_campaign, set_campaign, name_campaign, NULL};
    uint8_t count = level_count(plan);
    uint8_t furthest = level_furthest(plan);
    menu_line(LINE_HEADING, "Levels");
    if (plan->setup.mode->takes_level && campaign_at(1) != NULL) {
        menu_choice(&campaign_choice, 0);
    }
    uint8_t first = (uint8_t)menu_pages(count, LEVELS_A_PAGE);
    for (uint8_t i = first; i < count && i - first < LEVELS_A_PAGE; i++) {
        write_level(i + 1, i < furthest);
    }
    menu_button("Back", title_choose, 0);
}

void levels_choose(uint8_t index) {
    static const Screen screen = {
        .scene = SCENE_PAGE, .is_live = true, .write = write_menu, .back = title_open};
    (void)index;
    plan->seed_is_fixed &= !plan->is_challenge;
    plan->is_challenge = false;
    turn_to_chosen_level();
    screen_show(&screen);
}
