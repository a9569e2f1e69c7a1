// Every high-score table of a game, under its full name. Looking changes no setting.
#include "shell/screens/screens.h"

// A table takes a name, its rows, its wins and its stars.
enum { TABLES_A_PAGE = MAX_LINES / 10 };

static uint16_t first_table(void) {
    return (uint16_t)(shell.screens.page * TABLES_A_PAGE);
}

// The index counts rows from the top of the page.
static void watch(uint8_t index) {
    shell.port->watch_score(shell.chosen.setup.game, first_table() + index / TABLE_ROWS,
                            index % TABLE_ROWS);
}

static void write_table(uint8_t place) {
    Table table;
    const char *name = store_table_at(shell.chosen.setup.game, first_table() + place, &table);
    menu_paragraphs(name);
    for (uint8_t rank = 0; rank < table.count; rank++) {
        Text *text = shell.port->watch_score != NULL
                         ? menu_button("", watch, (uint8_t)(place * TABLE_ROWS + rank))
                         : menu_line(LINE_PLAIN, "");
        text_add_number(text, rank + 1);
        text_add(text, ". ");
        text_add(text, table.scores[rank].initials);
        text_add_char(text, '\t');
        text_add_number(text, table.scores[rank].points);
    }
    if (table.wins > 0 || table.losses > 0) {
        Text *text = menu_line(LINE_PLAIN, "Won ");
        text_add_number(text, table.wins);
        text_add(text, "\tLost ");
        text_add_number(text, table.losses);
    }
    if (table.stars > 0) {
        menu_add_stars(menu_line(LINE_PLAIN, "Stars\t"), table.stars);
    }
}

static void write_menu(void) {
    uint16_t count = store_table_count(shell.chosen.setup.game);
    menu_line(LINE_HEADING, "High scores");
    uint16_t first = menu_pages(count, TABLES_A_PAGE);
    if (count == 0) {
        menu_line(LINE_PLAIN, "None yet");
    }
    for (uint8_t place = 0; place < TABLES_A_PAGE && first + place < count; place++) {
        write_table(place);
    }
    menu_button("Back", title_choose, 0);
}

const Screen scores_screen = {
    .scene = SCENE_PAGE, .is_live = true, .write = write_menu, .back = title_open};

void scores_choose(uint8_t index) {
    (void)index;
    shell.screens.page = 0;
    screen_show(&scores_screen);
}
