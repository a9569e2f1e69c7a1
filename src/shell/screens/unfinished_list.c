// The list of all unfinished games, and a page for each, from which it is continued or dropped.
#include "shell/screens/screens.h"
#include "shell/shell.h"
#include "store/medium.h"

static Screens *const screens = &shell.screens;
static const Screen list_screen;

static void write_name(const Unfinished *unfinished, Text *text) {
    text_add(text, unfinished->game->title);
    text_add_char(text, ' ');
    text_add(text, unfinished->about.chars);
}

// ## One game
static void back_to_list(void) {
    screen_show(&list_screen);
}

static void choose_back(uint8_t index) {
    (void)index;
    back_to_list();
}

static void choose_continue(uint8_t index) {
    shell_continue(screens->ids[index]);
}

static void choose_drop(uint8_t index) {
    store_drop(screens->ids[index], shell.settings.initials);
    back_to_list();
}

static void write_game(void) {
    const Unfinished *unfinished;
    uint32_t index = 0;
    while ((unfinished = store_unfinished_at(index)) != NULL && unfinished->id != screens->ids[0]) {
        index++;
    }
    menu_line(LINE_HEADING, "Unfinished game");
    if (unfinished == NULL) {
        menu_line(LINE_PLAIN, "It has been finished or dropped in another window.");
    } else {
        write_name(unfinished, menu_line(LINE_PLAIN, ""));
        text_add(menu_line(LINE_PLAIN, "Score\t"), unfinished->score.chars);
        store_write_age(index, menu_line(LINE_PLAIN, "Left\t"));
        menu_button("Continue", choose_continue, 0);
        menu_button("Drop it, and keep its score", choose_drop, 0);
    }
    menu_button("Back", choose_back, 0);
}

static void open_game(uint8_t index) {
    static const Screen screen = {
        .scene = SCENE_PAGE, .write = write_game, .back = back_to_list, .is_live = true};
    screens->ids[0] = screens->ids[index];
    screen_show(&screen);
}

// ## The list
static void back(void) {
    screen_show(screens->opened_from);
}

static void choose_way_out(uint8_t index) {
    (void)index;
    back();
}

static void write_list(void) {
    uint32_t count = store_unfinished_count();
    menu_line(LINE_HEADING, "Unfinished games");
    uint32_t first = menu_pages(count < UINT16_MAX ? (uint16_t)count : UINT16_MAX, GAMES_A_PAGE);
    if (count == 0) {
        menu_line(LINE_PLAIN, "None");
    }
    for (uint8_t row = 0; row < GAMES_A_PAGE && first + row < count; row++) {
        const Unfinished *unfinished = store_unfinished_at(first + row);
        screens->ids[row] = unfinished->id;
        Text *text = menu_button("", open_game, row);
        write_name(unfinished, text);
        text_add_char(text, '\t');
        text_add(text, unfinished->score.chars);
        text_add(text, ", ");
        store_write_age(first + row, text);
    }
    menu_button("Back", choose_way_out, 0);
}

static const Screen list_screen = {
    .scene = SCENE_PAGE, .write = write_list, .back = back, .is_live = true};

void shell_list_unfinished(uint8_t page) {
    screens->opened_from = shell.screen;
    screens->page = page;
    screen_show(&list_screen);
}
