// A server's tables and ratings, and the entries that can be watched or raced.
#include "base/reader.h"
#include "net/room.h"
#include "net/shared_tables.h"
#include "shell/online/screens.h"
#include "shell/screens/screens.h"
#include "shell/shell.h"
#include "store/medium.h"

static Client *const client = &online.client;

// One question is open at a time. When it has been answered, the screen may well want another.
static struct {
    uint8_t mode, level; // of the table on show
    uint16_t days_ago;
    uint8_t pool; // of the ratings on show: twice a game's index, and one more for its bots
    Ranking ranking;
    bool has_ranking, is_stale;
    uint8_t first_row_line;

    bool is_waiting;
    uint8_t tag;
    uint16_t asked_page;
    uint32_t welcomes, asked_at;

    RankingRow chosen;
    bool is_fetching, is_whole, races;
    Writer replay;
    Replay watched; // the store's, with its player's name
} tables;

static void tables_page(void);
static void ratings_page(void);
static void entry_page(void);

// ## What is on show
static Plan plan_on_show(void) {
    Plan plan = {.is_from_server = true};
    Setup *setup = &plan.setup;
    shared_mode_at(tables.mode, setup);
    if (IS_CAMPAIGN(setup->mode)) {
        level_select(&plan, tables.level + 1);
    } else if (setup->mode->is_daily) {
        daily_select_today(setup);
        for (uint16_t day = 0; day < tables.days_ago; day++) {
            daily_go_back(setup);
        }
    }
    (void)setup_validate(setup);
    return plan;
}

static void look_again(void) {
    tables.is_stale = true;
    tables.has_ranking = false;
    shell.screens.page = 0;
    text_set(&online.problem, "");
}

// ## Questions and answers
void tables_ask(const Setup *table, uint8_t tag, uint32_t first_row) {
    char name[TABLE_NAME_CAPACITY] = "";
    scores_write_table_name(table, &WRITER_FOR(name));
    client_ask(client, (Query){QUERY_TABLE, tag, 0, first_row}, slice_of(name));
}

static void ask(void) {
    uint32_t first_row = shell.screens.page * (uint32_t)ROWS_A_PAGE;
    tables.tag = (tables.tag + 1U) % TAGS_EACH;
    tables.is_waiting = true;
    if (tables.is_fetching) {
        client_ask(client,
                   (Query){QUERY_REPLAY, tables.tag, tables.chosen.entry, tables.replay.length},
                   slice_of(""));
        return;
    }
    tables.is_stale = false;
    tables.asked_at = client->clock.now;
    tables.asked_page = shell.screens.page;
    if (hall_is_shown(ratings_page)) {
        client_ask(client, (Query){QUERY_RATINGS, tables.tag, tables.pool % 2U, first_row},
                   slice_of(games[tables.pool / 2]->name));
    } else {
        Plan plan = plan_on_show();
        tables_ask(&plan.setup, tables.tag, first_row);
    }
}

void tables_hear(const Packet *answer) {
    if (!tables.is_waiting || answer->query.tag != tables.tag) {
        return;
    }
    tables.is_waiting = false;
    if (answer->kind == PACKET_RANKING && answer->ranking.refusal[0] != '\0') {
        tables.is_fetching = false;
        text_set(&online.problem, answer->ranking.refusal);
    } else if (answer->kind == PACKET_RANKING && !tables.is_stale) {
        tables.ranking = answer->ranking;
        tables.has_ranking = true;
    } else if (answer->kind == PACKET_REPLAY && tables.is_fetching &&
               answer->query.value == tables.chosen.entry &&
               answer->query.offset == tables.replay.length) {
        write_slice(&tables.replay, answer->text);
        tables.is_whole = answer->text.length == 0 || tables.replay.length >= answer->length ||
                          tables.replay.length >= MAX_ENTRY_BYTES;
    }
}

void tables_note_entry(const char *refusal) {
    tables.is_stale = true;
    if (hall_is_shown(tables_page)) {
        text_set(&online.problem, refusal);
    }
}

static void back_to_table(void) {
    hall_show(tables_page, NULL);
    shell.screens.page = tables.asked_page;
    screen_rewrite();
}

// The viewer leads back to the table.
static void play_replay(void) {
    ParseError error;
    const Replay *replay = store_read_replay(writer_text(&tables.replay), &error);
    tables.is_fetching = false;
    back_to_table();
    if (replay == NULL) {
        text_set(&online.problem, error.cause);
        return;
    }
    tables.watched = *replay;
    tables.watched.setup.names[0] = tables.chosen.name;
    shell_watch(&tables.watched);
    if (tables.races) {
        shell_challenge();
        shell.plan.is_from_server = true;
    }
}

void tables_service(void) {
    if (tables.welcomes != client->welcomes || !client->is_welcomed) {
        tables.welcomes = client->welcomes;
        tables.is_waiting = false;
        tables.is_stale = true;
    }
    tables.is_fetching &= hall_is_shown(entry_page);
    bool shows_rows = hall_is_shown(tables_page) || hall_is_shown(ratings_page);
    bool is_due =
        online.attention == ATTENTION_HERE && client->clock.now - tables.asked_at >= REFRESH_TIME;
    tables.is_stale |= shows_rows && (tables.asked_page != shell.screens.page || is_due);
    if (tables.is_fetching && tables.is_whole) {
        play_replay();
    } else if (client->is_welcomed && !tables.is_waiting &&
               (tables.is_fetching || (shows_rows && tables.is_stale))) {
        ask();
    }
}

// ## An entry
static void fetch(uint8_t races) {
    tables.races = races;
    tables.is_fetching = true;
    tables.is_whole = false;
    tables.replay.grows = true;
    tables.replay.length = 0;
}

static void choose_table(uint8_t index) {
    (void)index;
    back_to_table();
}

static void entry_page(void) {
    hall_write_heading(tables.chosen.name);
    online_line("Score\t%u", tables.chosen.score);
    menu_button("Watch", fetch, false);
    menu_button("Race its ghost", fetch, true);
    menu_button("Back", choose_table, 0);
}

// As for a room, the index only keeps the cursor with the entry while others overtake it.
static void choose_row(uint8_t index) {
    (void)index;
    tables.chosen = tables.ranking.rows[shell.view.cursor - tables.first_row_line];
    hall_show(entry_page, back_to_table);
}

// ## Rows
static void write_rows(const char *if_none) {
    const Ranking *ranking = &tables.ranking;
    if (!tables.has_ranking || ranking->count == 0) {
        menu_line(LINE_PLAIN, tables.has_ranking ? if_none : "Asking the server");
        return;
    }
    tables.first_row_line = shell.view.line_count;
    for (uint8_t i = 0; i < ranking->row_count; i++) {
        const RankingRow *row = &ranking->rows[i];
        uint32_t rank = tables.asked_page * (uint32_t)ROWS_A_PAGE + i + 1;
        char line[TEXT_CAPACITY + 1] = "";
        Writer writer = WRITER_FOR(line);
        write_text(&writer, "%u. %s%s\t%u", rank, row->name,
                   rank == ranking->own_rank ? " (you)" : "", row->score);
        if (row->entry != 0) {
            menu_button(line, choose_row, (uint8_t)row->entry);
        } else {
            online_line("%s, %u played", line, row->played);
        }
    }
    menu_pages(ranking->count < UINT16_MAX ? (uint16_t)ranking->count : UINT16_MAX, ROWS_A_PAGE);
    if (ranking->own_rank > 0 && (ranking->own_rank - 1) / ROWS_A_PAGE != tables.asked_page) {
        online_line("%u. You\t%u", ranking->own_rank, ranking->own_score);
    }
}

// ## Which table
enum { CHOOSES_MODE, CHOOSES_LEVEL, CHOOSES_POOL };

static const char *describe(uint8_t index, Range *range) {
    Setup setup;
    shared_mode_at(tables.mode, &setup);
    if (index == CHOOSES_LEVEL) {
        *range = (Range){0, setup.mode->options[0].max - 1U, tables.level, false};
        return "Level";
    }
    *range = (Range){.value = index == CHOOSES_MODE ? tables.mode : tables.pool};
    while (index == CHOOSES_MODE ? shared_mode_at((uint8_t)(range->max + 1), &setup)
                                 : games[(range->max + 1) / 2] != NULL) {
        range->max++;
    }
    return "Game";
}

static void set(uint8_t index, uint32_t value) {
    tables.level = index == CHOOSES_MODE ? 0 : tables.level;
    *(index == CHOOSES_MODE    ? &tables.mode
      : index == CHOOSES_LEVEL ? &tables.level
                               : &tables.pool) = (uint8_t)value;
    look_again();
}

static void name(uint8_t index, uint32_t value, Text *text) {
    char words[TEXT_CAPACITY + 1] = "";
    Writer writer = WRITER_FOR(words);
    Setup setup;
    shared_mode_at(index == CHOOSES_MODE ? (uint8_t)value : tables.mode, &setup);
    if (index == CHOOSES_MODE) {
        room_write_title(&setup, &writer);
    } else if (index == CHOOSES_LEVEL) {
        write_text(&writer, "%u: %s", value + 1, setup.mode->level_name((uint8_t)(value + 1)));
    } else {
        write_text(&writer, value % 2 == 0 ? "%s" : "%s bots", games[value / 2]->title);
    }
    text_add(text, words);
}

static const Choice choice = {describe, set, name, NULL};

static void turn_day(uint8_t goes_back) {
    tables.days_ago = (uint16_t)(goes_back ? tables.days_ago + 1 : tables.days_ago - 1);
    look_again();
    screen_rewrite();
}

// ## The pages
static void play(uint8_t index) {
    (void)index;
    Plan plan = plan_on_show();
    shell_play(&plan);
}

static void enter_best(uint8_t index) {
    (void)index;
    Plan plan = plan_on_show();
    entries_offer_best(&plan.setup);
}

static void write_table_buttons(const Setup *table, bool is_past) {
    Table own;
    progress_read(table, &own);
    if (tables.has_ranking && !is_past && online.joining.role != ROLE_GUEST && own.count > 0 &&
        own.scores[0].points > tables.ranking.own_score) {
        text_add_number(menu_button("Enter your best\t", enter_best, 0), own.scores[0].points);
    }
    if (table->mode->is_daily) {
        menu_button("Day before", turn_day, true);
    }
    if (is_past) {
        menu_button("Day after", turn_day, false);
    }
}

static void tables_page(void) {
    Plan plan = plan_on_show();
    hall_write_heading("Tables");
    menu_choice(&choice, CHOOSES_MODE);
    if (IS_CAMPAIGN(plan.setup.mode)) {
        menu_choice(&choice, CHOOSES_LEVEL);
    } else if (plan.setup.mode->is_daily) {
        daily_write_date(&plan.setup,
                         menu_line(LINE_PLAIN, tables.days_ago == 0 ? "Today\t" : "Day\t"));
    }
    bool is_past = plan.setup.mode->is_daily && tables.days_ago > 0;
    menu_button(is_past ? "Play it for practice" : "Play it", play, 0);
    write_rows("No entries yet");
    write_table_buttons(&plan.setup, is_past);
    menu_button("Back", hall_choose, 0);
    menu_paragraphs("The server has replayed each entry.\n"
                    "That proves the game, not that a person played it.");
}

static void ratings_page(void) {
    hall_write_heading("Ratings");
    menu_choice(&choice, CHOOSES_POOL);
    write_rows("No matches yet");
    menu_button("Back", hall_choose, 0);
    online_line(tables.pool % 2 == 0 ? "From matches between people here. The average is 1500."
                                     : "From matches between bots here. The average is 1500.");
}

void tables_choose(uint8_t index) {
    (void)index;
    tables.days_ago = 0;
    look_again();
    hall_show(tables_page, NULL);
}

void ratings_choose(uint8_t index) {
    (void)index;
    tables.pool = (uint8_t)(2 * game_index_of(shell.chosen.setup.game));
    look_again();
    hall_show(ratings_page, NULL);
}
