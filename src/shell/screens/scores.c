// Every high-score table of a game, beginning with the mode that the player came from.
#include "shell/screens/screens.h"

// A table takes a title, a label, its rows, its wins and its stars.
enum { TABLES_A_PAGE = MAX_LINES / 10 };

static uint16_t first_table(void) {
    return (uint16_t)(shell.screens.page * TABLES_A_PAGE);
}

// The index counts rows from the top of the page.
static void watch(uint8_t index) {
    shell.port->watch_score(&shell.screens.tables, first_table() + index / TABLE_ROWS,
                            index % TABLE_ROWS);
}

static void write_table(uint8_t place) {
    ListedTable listed;
    const Table *table = &listed.table;
    const Mode *own = shell.screens.tables.first;
    store_table_at(&shell.screens.tables, first_table() + place, &listed);
    if (first_table() + place == 0 && listed.mode != own) {
        text_add(menu_line(LINE_PLAIN, "None yet in "), mode_title(own));
    }
    menu_paragraphs(listed.title);
    if (table->count > 0 && listed.mode != NULL && listed.mode->record_label != NULL) {
        text_add(menu_line(LINE_PLAIN, "\t"), listed.mode->record_label);
    }
    for (uint8_t rank = 0; rank < table->count; rank++) {
        Text *text = shell.port->watch_score != NULL
                         ? menu_button("", watch, (uint8_t)(place * TABLE_ROWS + rank))
                         : menu_line(LINE_PLAIN, "");
        text_add_number(text, rank + 1);
        text_add(text, ". ");
        text_add(text, table->scores[rank].initials);
        text_add_char(text, '\t');
        text_add_number(text, table->scores[rank].points);
    }
    if (table->wins > 0 || table->losses > 0) {
        Text *text = menu_line(LINE_PLAIN, "Won ");
        text_add_number(text, table->wins);
        text_add(text, "\tLost ");
        text_add_number(text, table->losses);
    }
    if (table->stars > 0) {
        menu_add_stars(menu_line(LINE_PLAIN, "Stars\t"), table->stars);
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

static const Screen scores_screen = {.scene = SCENE_PAGE,
                                     .is_live = true,
                                     .lists_replays = true,
                                     .write = write_menu,
                                     .back = title_open};

void scores_choose(uint8_t whose) {
    const Setup *setup = whose == OF_PLAN ? &shell.plan.setup : &shell.chosen.setup;
    shell.screens.tables.game = setup->game;
    shell.screens.tables.first = setup->game->modes[mode_index_of(setup->game, setup->mode)];
    shell.screens.page = 0;
    screen_show(&scores_screen);
}
