#include "support/testing.h"

#include "support/memory_port.h"

#include "support/setups.h"

const Medium *test_medium = &locking_medium;
Date date_today;
const Campaign *own_campaign, *second_campaign;

static const Campaign *user_campaign(uint8_t index) {
    return index == 0 ? own_campaign : index == 1 ? second_campaign : NULL;
}

static void save_settings(void) {}

static uint32_t next_seed;

static uint32_t fresh_seed(void) {
    return next_seed++;
}

static void today(Date *date) {
    *date = date_today;
}

static const Port port = {.shelf = {.campaign_at = user_campaign},
                          .autosaves = true,
                          .fresh_seed = fresh_seed,
                          .save_settings = save_settings,
                          .today = today,
                          .watch_score = shell_watch_score,
                          .list_unfinished = shell_list_unfinished};

Table latest_table(const Game *game) {
    ListedTable listed;
    store_table_at(&(TableOrder){game, NULL}, 0, &listed);
    return listed.table;
}

// ## A screen that is told only of changes
static uint8_t shown_cells[FIELD_MAX_ROWS][FIELD_MAX_COLUMNS];
static View shown;

static void take_changes(const View *view) {
    uint8_t changed = view->changed;
    for (int y = 0; view->scene == SCENE_PLAY && (changed & CHANGED_FIELD) && y < view->rows; y++) {
        view->mode->show_row(view->state, y, shown_cells[y]);
    }
    for (int i = 0;
         (changed & (CHANGED_CELLS | CHANGED_FIELD)) == CHANGED_CELLS && i < view->cell_count;
         i++) {
        shown_cells[view->cells[i].y][view->cells[i].x] = view->cells[i].kind;
    }
    if (changed & CHANGED_SPRITES) {
        memcpy(shown.sprites, view->sprites, sizeof view->sprites);
    }
    if (changed & CHANGED_STATS) {
        memcpy(shown.stats, view->stats, sizeof view->stats);
        shown.stat_count = view->stat_count;
    }
    if (changed & CHANGED_LINES) {
        memcpy(shown.lines, view->lines, view->line_count * sizeof *view->lines);
        shown.line_count = view->line_count;
        shown.cursor = view->cursor;
        shown.message = view->message;
        shown.note = view->note;
        shown.activity = view->activity;
    }
    shown.count = changed & CHANGED_COUNT ? view->count : shown.count;
}

static void assert_like_a_full_repaint(const View *view) {
    assert_true(shown.line_count == view->line_count &&
                (view->line_count == 0 || shown.cursor == view->cursor));
    for (int i = 0; i < view->line_count; i++) {
        assert_string_equal(shown.lines[i].text.chars, view->lines[i].text.chars);
    }
    assert_string_equal(shown.note.chars, view->note.chars);
    assert_int_equal(shown.activity, view->activity);
    if (view->scene != SCENE_PLAY) {
        return;
    }
    static View fresh;
    memset(&fresh, 0, offsetof(View, lines));
    view->mode->show(view->state, &fresh);
    assert_memory_equal(shown.sprites, fresh.sprites, sizeof fresh.sprites);
    assert_int_equal(shown.stat_count, fresh.stat_count);
    assert_memory_equal(shown.stats, fresh.stats, fresh.stat_count * sizeof *fresh.stats);

    // Outside steady play the count is the match's own, and a countdown hides the message.
    const Match *match = shell_match();
    bool has_own_count = match->phase == MATCH_COUNTDOWN || match->phase == MATCH_PAUSED;
    assert_int_equal(shown.count, has_own_count ? match_count(match) : fresh.count);
    if (shown.message.length > 0 || match->phase >= MATCH_ENDING) {
        assert_string_equal(shown.message.chars, fresh.message.chars);
    }
    for (int y = 0; (view->changed != 0 || match->motion != MOTION_NONE) && y < fresh.rows; y++) {
        uint8_t row[FIELD_MAX_COLUMNS];
        view->mode->show_row(view->state, y, row);
        assert_memory_equal(shown_cells[y], row, fresh.columns);
    }
}

// ## Playing
void run_frame(uint8_t pressed, char typed) {
    shell_frame(&(Input){.held = {pressed}, .pressed = {pressed}, .typed = typed});
    take_changes(&shell.view);
    assert_like_a_full_repaint(&shell.view);
}

void run_frames(int count) {
    for (; count > 0; count--) {
        run_frame(0, 0);
    }
}

// The computer's pads, pressed as a person would.
void play_well_until(uint16_t record) {
    static AiState ai;
    const Match *match = shell_match();
    Setup setup = match->setup;
    setup.players[0] = PLAYER_EXPERT;
    ai_start(&ai, &setup, 0);
    for (int count = 0;
         count < 100000 && match->phase <= MATCH_COUNTDOWN && match->state.standing.record < record;
         count++) {
        bool is_due = match->phase == MATCH_RUNNING && match->wait == 1;
        run_frame(shell.view.waiting != 0 ? setup.mode->heading(&match->state, 0)
                  : is_due                ? setup.mode->policy(&match->state, &ai)
                                          : 0,
                  0);
    }
}

// A level that waits is sent straight on.
void run_until_menu(void) {
    for (int count = 0; count < 100000 && shell.view.line_count == 0; count++) {
        run_frame(shell.view.waiting != 0 ? shell.view.mode->heading(shell.view.state, 0) : 0, 0);
    }
    assert_true(shell.view.line_count > 0);
}

void play_game(const char *words, uint32_t seed) {
    Setup setup = setup_of(words, seed);
    shell_play(&(Plan){setup, .seed_is_fixed = true});
}

void switch_window(Window *other) {
    static Window current;
    current = (Window){shell, store};
    shell = other->shell;
    store = other->store;
    *other = current;
    shell.changes = 0xFF & ~CHANGED_EVENTS;
}

void reopen_window(void) {
    replay_free(&shell.ghost.run);
    free(shell.ghost.playback.match);
    memset(&shell, 0, sizeof shell);
    store_open(test_medium, next_seed++);
    settings_reset(&port);
    shell_open(&port);
    take_changes(&shell.view);
}

void open_shell(const char *words) {
    memory_clear();
    own_campaign = second_campaign = NULL;
    date_today = (Date){2027, 3, 1};
    reopen_window();
    if (words != NULL) {
        play_game(words, next_seed++);
    }
}

// ## Menus
int line_of(const char *start) {
    for (int line = 0; line < shell.view.line_count; line++) {
        if (strncmp(shell.view.lines[line].text.chars, start, strlen(start)) == 0) {
            return line;
        }
    }
    return -1;
}

const char *all_lines(void) {
    static char text[MAX_LINES * (TEXT_CAPACITY + 1) + 1];
    Writer writer = WRITER_FOR(text);
    write_text(&writer, "");
    for (int line = 0; line < shell.view.line_count; line++) {
        write_text(&writer, "%s\n", shell.view.lines[line].text.chars);
    }
    return text;
}

void choose_line(const char *start) {
    EXPECT_LINE(start);
    shell_choose(line_of(start));
    run_frame(0, 0);
}

void set_line_quietly(const char *start, const char *value) {
    Range range;
    EXPECT_LINE(start);
    assert_true(shell_choice_range(line_of(start), &range));
    for (uint32_t candidate = range.min; candidate <= range.max; candidate++) {
        Text name;
        shell_choice_name(line_of(start), candidate, &name);
        if (strcmp(name.chars, value) == 0) {
            shell_set_choice(line_of(start), candidate);
            return;
        }
    }
    fail_msg("%s has no value %s", start, value);
}

void set_line(const char *start, const char *value) {
    set_line_quietly(start, value);
    run_frame(0, 0);
}
