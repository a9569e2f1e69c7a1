// The shell, with this file as its port.
#include "support/testing.h"

#include "ports/tiles/lettering.h"
#include "shell/shell.h"
#include "support/setups.h"

static Table table;
static int outcomes, recordings_open;
static uint32_t next_seed;

static uint32_t fresh_seed(void) {
    return next_seed++;
}

static void keep_settings(void) {}

static void read_table(const Setup *setup, Table *into) {
    (void)setup;
    *into = table;
}

static bool keep_outcome(const Setup *setup, const Outcome *outcome) {
    (void)setup;
    outcomes++;
    table_add(&table, outcome);
    return true;
}

static void record_start(const Play *play) {
    (void)play;
    assert_int_equal(recordings_open++, 0);
}

static void record_step(const Play *play) {
    (void)play;
    assert_int_equal(recordings_open, 1);
}

static void record_end(const Play *play) {
    (void)play;
    assert_int_equal(recordings_open--, 1);
}

static const Port port = {.fresh_seed = fresh_seed,
                          .keep_settings = keep_settings,
                          .read_table = read_table,
                          .keep_outcome = keep_outcome,
                          .record_start = record_start,
                          .record_step = record_step,
                          .record_end = record_end};

// ## A screen that is told only of changes
static struct {
    uint8_t cells[FIELD_MAX_ROWS][FIELD_MAX_COLUMNS];
    View view;
} shown;

static void take_changes(const View *view) {
    uint8_t changed = view->changed;
    for (int y = 0; view->scene == SCENE_PLAY && (changed & CHANGED_FIELD) && y < view->rows; y++) {
        view->mode->show_row(view->state, y, shown.cells[y]);
    }
    for (int i = 0;
         (changed & (CHANGED_CELLS | CHANGED_FIELD)) == CHANGED_CELLS && i < view->cell_count;
         i++) {
        shown.cells[view->cells[i].y][view->cells[i].x] = view->cells[i].kind;
    }
    if (changed & CHANGED_SPRITES) {
        memcpy(shown.view.sprites, view->sprites, sizeof view->sprites);
    }
    if (changed & CHANGED_STATUS) {
        memcpy(shown.view.status, view->status, sizeof view->status);
    }
    if (changed & CHANGED_LINES) {
        memcpy(shown.view.lines, view->lines, sizeof view->lines);
        shown.view.line_count = view->line_count;
        shown.view.cursor = view->cursor;
        shown.view.message = view->message;
    }
    shown.view.count = changed & CHANGED_COUNT ? view->count : shown.view.count;
}

static void assert_like_a_full_repaint(const View *view) {
    assert_true(shown.view.line_count == view->line_count &&
                (view->line_count == 0 || shown.view.cursor == view->cursor));
    for (int i = 0; i < view->line_count; i++) {
        assert_string_equal(shown.view.lines[i].text.chars, view->lines[i].text.chars);
    }
    if (view->scene != SCENE_PLAY) {
        return;
    }
    static View fresh;
    memset(&fresh, 0, sizeof fresh);
    view->mode->show(view->state, &fresh);
    assert_memory_equal(shown.view.sprites, fresh.sprites, sizeof fresh.sprites);
    assert_string_equal(shown.view.status[0].chars, fresh.status[0].chars);
    assert_string_equal(shown.view.status[1].chars, fresh.status[1].chars);
    assert_string_equal(shown.view.message.chars, view->message.chars);
    assert_int_equal(shown.view.count, view->count);
    for (int y = 0; view->changed != 0 && y < fresh.rows; y++) {
        uint8_t row[FIELD_MAX_COLUMNS];
        view->mode->show_row(view->state, y, row);
        assert_memory_equal(shown.cells[y], row, fresh.columns);
    }
}

// The sanitizer checks that the lettering stays within its row.
static void letter(const View *view) {
    Panel panel;
    lettering_lay_out(view, &panel);
    assert_true(panel.top + panel.rows <= TILE_ROWS);
    for (int row = 0; row < TILE_ROWS; row++) {
        uint8_t letters[TILE_COLUMNS];
        lettering_row(view, &panel, row, letters);
    }
}

static void frame(uint8_t pressed, char typed) {
    shell_frame(&(Input){{pressed, 0}, {pressed, 0}, typed});
    take_changes(&shell_view);
    assert_like_a_full_repaint(&shell_view);
    if (shell_view.changed & CHANGED_LINES) {
        letter(&shell_view);
    }
}

static void open_shell(const char *game) {
    shell_default_settings();
    shell_open(&port);
    take_changes(&shell_view);
    table = (Table){0};
    outcomes = 0;
    if (game != NULL) {
        Setup setup = setup_of(game, next_seed++);
        shell_play(&setup, true);
    }
}

TEST(changes_add_up_to_a_full_repaint_in_every_mode) {
    const char *games[] = {"pong modern to=2 p1=easy",
                           "pong classic",
                           "nibbles classic apples=300",
                           "nibbles endless p1=hard speed=9 width=9 height=7 apples=4",
                           "nibbles campaign p1=hard level=11",
                           "nibbles duel p1=hard p2=hard speed=9 width=12 height=9 length=4"};
    for (size_t i = 0; i < 2 * COUNT(games); i++) {
        open_shell(games[i / 2]);
        for (int count = 0; count < 6000; count++) {
            frame(count % 997 == 500 || count % 997 == 520 ? PAD_START
                  : count % 90                             ? 0
                                                           : 1 << count / 90 % 3,
                  0);
        }
    }
}

TEST(no_run_of_buttons_breaks_it_and_quiet_frames_are_quiet) {
    unsigned seed = 1;
    open_shell(NULL);
    for (int press = 0; press < 6000; press++) {
        int choice = rand_r(&seed) % 100;
        if (choice == 0) {
            shell_back();
        }
        frame(choice < 85 ? 1 << choice % 8 : 0, choice < 85 ? 0 : "0123456789abc-\b"[choice - 85]);
        int quiet = shell_quiet_frames();
        for (int count = rand_r(&seed) % 50 ? 1 : 1000; count > 0; count--) {
            frame(0, 0);
            assert_true(quiet-- <= 0 || shell_view.changed == 0);
        }
    }
    shell_close();
    assert_int_equal(recordings_open, 0);
    assert_true(outcomes > 0);
}

TEST(play_resumes_from_a_pause_after_a_countdown) {
    open_shell("pong classic");
    for (int count = 0; count < 60; count++) {
        frame(0, 0);
    }
    uint8_t x = shell_view.sprites[2].x;
    frame(PAD_START, 0);
    frame(PAD_START, 0);
    for (int count = 1; count < 3 * FRAMES_A_COUNT; count++) {
        assert_int_equal(shell_view.count, 3 - count / FRAMES_A_COUNT);
        frame(0, 0);
    }
    assert_int_equal(shell_view.sprites[2].x, x);
    frame(0, 0);
    assert_int_equal(shell_view.sprites[2].x, x - 1);
}

TEST(an_idle_title_starts_a_demo_that_enters_no_table) {
    open_shell(NULL);
    for (int count = 0; count < 1500; count++) {
        frame(0, 0);
    }
    assert_int_equal(shell_view.scene, SCENE_PLAY);
    assert_null(shell_game());
    frame(PAD_A, 0);
    assert_int_equal(shell_view.scene, SCENE_HOME);
    assert_int_equal(outcomes, 0);
}

TEST(a_table_keeps_the_best_five_and_the_earlier_of_equals) {
    table = (Table){0};
    const uint16_t points[] = {3, 9, 0, 5, 9, 1, 7, 3};
    for (size_t i = 0; i < COUNT(points); i++) {
        table_add(&table, &(Outcome){{{'A' + i}, points[i]}, i % 2, false});
    }
    for (int rank = 0; rank < TABLE_ROWS; rank++) {
        assert_int_equal(table.scores[rank].initials[0], "BEGDA"[rank]);
    }
    assert_int_equal(table.wins, 4);
}

TEST(text_is_cut_between_characters_and_numbers_are_right) {
    Text text;
    text_set(&text, "12345678901234567890123456789é");
    assert_int_equal(text.length, 29);
    for (uint32_t number = 0; number <= UINT16_MAX; number++) {
        text_set(&text, "");
        text_add_number(&text, number);
        assert_int_equal(strtol(text.chars, NULL, 10), number);
        assert_true(text.chars[0] != '0' || number == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(changes_add_up_to_a_full_repaint_in_every_mode),
        cmocka_unit_test(no_run_of_buttons_breaks_it_and_quiet_frames_are_quiet),
        cmocka_unit_test(play_resumes_from_a_pause_after_a_countdown),
        cmocka_unit_test(an_idle_title_starts_a_demo_that_enters_no_table),
        cmocka_unit_test(a_table_keeps_the_best_five_and_the_earlier_of_equals),
        cmocka_unit_test(text_is_cut_between_characters_and_numbers_are_right),
    };
    return cmocka_run_group_tests_name("shell", tests, NULL, NULL);
}
