// Every high-score table of a game, under its full name. Looking changes no setting.
#include "shell/menu.h"
#include "shell/screen.h"
#include "shell/screens/screens.h"
#include "shell/selection.h"

// A table takes a name, its rows, its wins and its stars.
enum { TABLES_A_PAGE = MAX_LINES / 10 };

static uint16_t table_count, first_table;

static const char *describe_page(uint8_t index, Range *range) {
    (void)index;
    range->min = 1;
    range->max = (table_count - 1U) / TABLES_A_PAGE + 1;
    range->value = first_table / TABLES_A_PAGE + 1U;
    range->is_number = true;
    return "Page";
}

static void set_page(uint8_t index, uint32_t value) {
    (void)index;
    first_table = (uint16_t)((uint16_t)(value - 1) * TABLES_A_PAGE);
}

static void name_page(uint8_t index, uint32_t value, Text *text) {
    Range range;
    describe_page(index, &range);
    text_add_number(text, (uint16_t)value);
    text_add(text, " of ");
    text_add_number(text, (uint16_t)range.max);
}

// The index counts rows from the top of the page.
static void watch(uint8_t index) {
    shell.port->storage->watch(selection.setup.game, first_table + index / TABLE_ROWS,
                               index % TABLE_ROWS);
}

static void write_table(uint8_t place) {
    const Storage *storage = shell.port->storage;
    Table table;
    const char *name = storage->table_at(selection.setup.game, first_table + place, &table);
    if (name == NULL) {
        return; // another window has changed the tables
    }
    menu_paragraphs(name);
    for (uint8_t rank = 0; rank < table.count; rank++) {
        Text *text = storage->watch != NULL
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
    static const Choice page_choice = {describe_page, set_page, name_page, NULL};
    menu_line(LINE_HEADING, "High scores");
    if (table_count == 0) {
        menu_line(LINE_PLAIN, "None yet");
    } else if (table_count > TABLES_A_PAGE) {
        menu_choice(&page_choice, 0);
    }
    for (uint8_t place = 0; place < TABLES_A_PAGE && first_table + place < table_count; place++) {
        write_table(place);
    }
    menu_button("Back", title_choose, 0);
}

const Screen scores_screen = {.scene = SCENE_PAGE, .write = write_menu, .back = title_open};

void scores_choose(uint8_t index) {
    (void)index;
    table_count = shell.port->storage->table_count(selection.setup.game);
    first_table = 0;
    screen_show(&scores_screen);
}
