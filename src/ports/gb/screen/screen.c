#include "ports/gb/screen/screen.h"

#include <string.h>

#include "ports/gb/hardware.h"
#include "ports/gb/screen/layers.h"
#include "ports/gb/sound.h"
#include "shell/shell.h"

enum { LETTER_UNKNOWN = 0xFF };

bool screen_has_work;

static bool is_play, is_lively, is_count_stale, has_cells_left;
static uint8_t field_columns, field_rows;

// ## Rows
//
// The row that is being brought up to date, and how far that has come.
static uint8_t row, column;
static uint8_t wanted[TILE_COLUMNS];
static uint8_t *shown;
static bool is_cache_full;

static void begin_row(void) {
    column = 0;
    shown = shown_letters[row];
    memset(wanted, LETTER_NONE, sizeof wanted);
    if (is_play && row < STATUS_ROWS) {
        letters_of_status(&shell.view, row, wanted);
    }
    panel_row(row, wanted);
}

static bool find_difference(void) {
    uint8_t x = column;
    while (x < TILE_COLUMNS && shown[x] == wanted[x]) {
        x++;
    }
    column = x;
    return x < TILE_COLUMNS;
}

// Draws the next letter that differs, or the next stretch of scenery. Returns false if none is
// left.
static bool draw_next(void) {
    if (!find_difference()) {
        return false;
    }
    if (wanted[column] != LETTER_NONE) {
        shown[column] = wanted[column];
        is_cache_full |= !tilemap_put_letter(column, row, wanted[column]);
        return true;
    }
    uint8_t first = column;
    for (; column < TILE_COLUMNS && wanted[column] == LETTER_NONE && shown[column] != LETTER_NONE;
         column++) {
        shown[column] = LETTER_NONE;
    }
    scenery_draw(first, row, column - first);
    return true;
}

// This can take several frames, through which the tune goes on.
static void draw_rows(uint8_t first, uint8_t count) {
    for (row = first; count > 0; count--, row++) {
        begin_row();
        while (draw_next()) {
        }
        if (frame_is_due && sound_is_playing) {
            frame_is_due = false;
            sound_frame();
        }
    }
}

static void draw_letters_again(void) {
    tilemap_forget_letters();
    uint8_t *letter = (uint8_t *)shown_letters;
    for (uint16_t left = sizeof shown_letters; left > 0; left--, letter++) {
        if (*letter != LETTER_NONE) {
            *letter = LETTER_UNKNOWN;
        }
    }
    draw_rows(0, TILE_ROWS);
}

// ## The status
//
// A step that scores has taken much of its frame already, so the score follows as time allows.
static uint8_t status_row, status_end, frames_waited;
static bool is_status_stale, has_begun_row;

static void draw_some_status(void) {
    if (status_row == status_end) {
        bool is_large = shell.view.mode->look->large_status;
        status_row = is_large ? 1 : 0;
        status_end = is_large ? STATUS_ROWS : 1;
        is_status_stale = has_begun_row = false;
    }
    row = status_row;
    if (!has_begun_row) {
        has_begun_row = true;
        begin_row();
    } else if (!draw_next()) {
        has_begun_row = false;
        status_row++;
    }
}

// If no frame has time, it goes on a little in those that are in no danger of being late.
static void catch_up_with_status(void) {
    enum { PATIENCE = 4 };
    if (frames_waited < PATIENCE) {
        frames_waited++;
    } else if (IS_FAR_FROM_DUE && !HAS_TIME_FOR(4500)) {
        draw_some_status();
        frames_waited = has_begun_row ? PATIENCE : 0;
    }
    while ((is_status_stale || status_row != status_end) &&
           (has_begun_row ? HAS_TIME_FOR(1800) : HAS_TIME_FOR(4500))) {
        frames_waited = 0;
        draw_some_status();
    }
}

// ## Scenes
static void lay_out(void) {
    panel_lay_out();
    if (is_play) {
        effects_place_message();
        sprites_follow_panel();
        effects_show_count(true);
        is_count_stale = false;
    }
    has_begun_row = false;
}

static void draw_field(void) {
    scenery_read_field();
    lay_out();
    memset(shown_letters, LETTER_NONE, sizeof shown_letters);
    for (uint8_t y = 0; y < (is_play ? TILE_ROWS : panel.top); y++) {
        scenery_draw(0, y, TILE_COLUMNS);
    }
    draw_rows(0, is_play ? STATUS_ROWS : 0);
    draw_rows(panel.top, panel.rows);
    status_row = status_end;
}

static void draw_scene(void) {
    fade_out();
    is_play = shell.view.scene == SCENE_PLAY;
    is_lively = is_play && !shell.view.mode->look->is_plain;
    field_columns = shell.view.columns;
    field_rows = shell.view.rows;
    is_status_stale = is_count_stale = false;
    panel_shows_note = is_play && shell.view.count > 1;
    scenery_open();
    sprites_open();
    effects_open();
    draw_field();
    fade_in();
}

static void draw_lines(void) {
    uint8_t old_top = panel.top;
    uint8_t old_rows = panel.rows;
    scenery_finish_changes();
    lay_out();
    if (old_top != panel.top || old_rows != panel.rows) {
        draw_rows(old_top, old_rows);
    }
    draw_rows(panel.top, panel.rows);
}

static void follow_game(uint8_t changed) {
    if (has_cells_left) {
        has_cells_left = scenery_draw_some_changes();
    }
    if (changed & CHANGED_STATS) {
        is_status_stale = true;
    }
    if (changed & CHANGED_COUNT) {
        is_count_stale = true;
    }
    if (is_count_stale && (HAS_TIME_FOR(3500) || !(changed & CHANGED_EVENTS))) {
        is_count_stale = false;
        effects_show_count(false);
    }
    sprites_follow_view();
    if (is_lively) {
        effects_frame();
    }
    if (is_status_stale || status_row != status_end) {
        catch_up_with_status();
    }
    if (is_lively && HAS_TIME_FOR(1000)) {
        scenery_animate();
    }
}

static void animate_menu(void) {
    static uint8_t clock;
    if (++clock % 32 == 0 && panel_cursor_row < TILE_ROWS) {
        panel_is_cursor_out = !panel_is_cursor_out;
        draw_rows(panel_cursor_row, 1);
        has_begun_row = false;
    }
    if (shell.view.scene == SCENE_TITLE) {
        effects_twinkle();
    }
}

void screen_draw(void) {
    static uint8_t changed;
    changed = shell.view.changed;
    if (changed & (CHANGED_SCENE | CHANGED_FIELD)) {
        if ((changed & CHANGED_SCENE) || field_columns != shell.view.columns ||
            field_rows != shell.view.rows) {
            draw_scene();
        } else {
            draw_field();
        }
    } else {
        if (changed & CHANGED_CELLS) {
            scenery_take_changes();
            has_cells_left = true;
        }
        if (panel_shows_note && shell.view.count <= 1) {
            panel_shows_note = false;
            if (panel.rows > 0) {
                changed |= CHANGED_LINES;
            }
        }
        if (changed & CHANGED_LINES) {
            draw_lines();
        }
        if (is_play) {
            follow_game(changed);
        }
    }
    if (is_cache_full) {
        is_cache_full = has_begun_row = false;
        draw_letters_again();
    }
    if (shell.view.cursor != NO_CURSOR) {
        animate_menu();
    }
    screen_has_work = is_lively || shell.view.cursor != NO_CURSOR || has_cells_left ||
                      is_count_stale || is_status_stale || status_row != status_end;
}
