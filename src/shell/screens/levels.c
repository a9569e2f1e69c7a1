// A campaign's levels, each with its stars and its best result. They unlock in turn.
#include "shell/menu.h"
#include "shell/progress.h"
#include "shell/screen.h"
#include "shell/screens/screens.h"
#include "shell/selection.h"

enum { LEVELS_A_PAGE = 12 };

static Setup *const chosen = &selection.setup;
static uint8_t page; // from 0

static void turn_to_chosen_level(void) {
    page = (uint8_t)((level_number(chosen, selection.campaign) - 1) / LEVELS_A_PAGE);
}

// ## Which campaign
//
// Value 0 is the mode's own, and the user's follow.
static const char *describe_campaign(uint8_t index, Range *range) {
    (void)index;
    range->value = 0;
    range->max = 0;
    for (uint8_t i = 0; campaign_at(i) != NULL; i++) {
        range->max = i + 1U;
        range->value = campaign_at(i) == selection.campaign ? range->max : range->value;
    }
    return "Campaign";
}

static void set_campaign(uint8_t index, uint32_t value) {
    (void)index;
    selection.campaign = value > 0 ? campaign_at((uint8_t)(value - 1)) : NULL;
    chosen->level = NULL;
    level_select(chosen, selection.campaign, level_furthest(chosen, selection.campaign));
    turn_to_chosen_level();
}

static void name_campaign(uint8_t index, uint32_t value, Text *text) {
    (void)index;
    text_add(text, value > 0 ? campaign_at((uint8_t)(value - 1))->name : "built in");
}

// ## Which page
static const char *describe_page(uint8_t index, Range *range) {
    (void)index;
    range->min = 1;
    range->max = (uint8_t)((level_count(chosen, selection.campaign) - 1) / LEVELS_A_PAGE + 1);
    range->value = page + 1U;
    return "Page";
}

static void set_page(uint8_t index, uint32_t value) {
    (void)index;
    page = (uint8_t)(value - 1);
}

// ## The levels
static void play_level(uint8_t number) {
    level_select(chosen, selection.campaign, number);
    play_choose(0);
}

static bool preview_level(uint8_t number, Setup *setup) {
    *setup = *chosen;
    level_select(setup, selection.campaign, number);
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
    if (shell.view.cursor == NO_CURSOR && number == level_number(chosen, selection.campaign)) {
        shell.view.cursor = shell.view.line_count - 1;
    }
}

static void write_menu(void) {
    static const Choice campaign_choice = {describe_campaign, set_campaign, name_campaign, NULL};
    static const Choice page_choice = {describe_page, set_page, NULL, NULL};
    uint8_t count = level_count(chosen, selection.campaign);
    uint8_t furthest = level_furthest(chosen, selection.campaign);
    menu_line(LINE_HEADING, "Levels");
    if (chosen->mode->takes_level && campaign_at(0) != NULL) {
        menu_choice(&campaign_choice, 0);
    }
    if (count > LEVELS_A_PAGE) {
        menu_choice(&page_choice, 0);
    }
    uint8_t first = (uint8_t)(page * LEVELS_A_PAGE);
    for (uint8_t i = first; i < count && i - first < LEVELS_A_PAGE; i++) {
        write_level(i + 1, i < furthest);
    }
    menu_button("Back", title_choose, 0);
}

void levels_choose(uint8_t index) {
    static const Screen screen = {.scene = SCENE_PAGE, .write = write_menu, .back = title_open};
    (void)index;
    turn_to_chosen_level();
    screen_show(&screen);
}
