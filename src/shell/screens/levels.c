// A campaign's levels, each with its stars and its best result. They unlock in turn.
#include "shell/screens/screens.h"

static Plan *const plan = &shell.plan;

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
    uint8_t count = level_count(plan);
    uint8_t furthest = level_furthest(plan);
    menu_line(LINE_HEADING, "Levels");
    if (has_worlds(OF_PLAN)) {
        menu_choice(&world_choice, OF_PLAN);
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
    plan_end_challenge(plan);
    turn_to_level(plan);
    screen_show(&screen);
}
