#include "ports/gb/screen/screen.h"

#include <string.h>

#include "ports/gb/hardware.h"
#include "ports/gb/save/battery.h"
#include "ports/gb/screen/layers.h"
#include "shell/shell.h"

bool screen_has_work;

static bool is_play, is_lively, is_count_stale, is_status_stale, has_cells_left, was_waiting;
static uint8_t field_columns, field_rows;

// ## Scenes
static void lay_out(void) {
    panel_lay_out();
    if (is_play) {
        effects_place_message();
        sprites_follow_panel();
        effects_show_count(true);
        is_count_stale = false;
    }
}

static void draw_field(void) {
    was_waiting = shell.view.waiting != 0;
    scenery_read_field();
    lay_out();
    memset(shown_letters, LETTER_NONE, sizeof shown_letters);
    for (uint8_t y = 0; y < (is_play ? TILE_ROWS : panel.top); y++) {
        scenery_draw(0, y, TILE_COLUMNS);
    }
    text_draw_rows(0, is_play ? STATUS_ROWS : 0);
    text_draw_rows(panel.top, panel.rows);
}

static void draw_scene(void) {
    fade_out();
    text_prepare_still(false);
    is_play = shell.view.scene == SCENE_PLAY;
    is_lively = is_play && !shell.view.mode->look->is_plain;
    field_columns = shell.view.columns;
    field_rows = shell.view.rows;
    is_count_stale = false;
    panel_shows_note = is_play && shell.view.count > 1;
    scenery_open();
    sprites_open();
    effects_open();
    draw_field();
    fade_in();
}

// The same field, laid out afresh. There can be no still of a bitmap.
static void draw_round(void) {
    if (tilemap_is_bitmap) {
        fade_out();
        draw_field();
        fade_in();
    } else {
        tilemap_copy_still();
        tilemap_show_still();
        draw_field();
        tilemap_hide_still();
    }
}

static void draw_lines(void) {
    Box old;
    old = panel;
    scenery_finish_changes();
    lay_out();
    text_show_panel(&old);
}

static void draw_letters_again(void) {
    fade_out();
    tilemap_hide_still();
    tilemap_forget_letters();
    draw_field();
    fade_in();
}

static void follow_game(uint8_t changed) {
    if ((changed & CHANGED_STATS) && (shell.view.waiting != 0 || was_waiting)) {
        was_waiting = shell.view.waiting != 0; // the whole bar changes, and nothing is moving yet
        is_status_stale = false;
        text_show_status();
    } else if (changed & CHANGED_STATS) {
        text_outdate_status();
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
    if (battery_is_urgent) {
        return;
    }
    bool is_status_first = text_is_status_late;
    if (is_status_first) {
        is_status_stale = text_draw_some_status();
    }
    if (has_cells_left) {
        has_cells_left = scenery_draw_some_changes();
    }
    if (is_status_stale && !is_status_first) {
        is_status_stale = text_draw_some_status();
    }
    if (is_lively && HAS_TIME_FOR(1000)) {
        scenery_animate();
    }
}

static void animate_menu(void) {
    static uint8_t clock;
    if (++clock % 32 == 0 && panel_cursor_row < TILE_ROWS) {
        panel_is_cursor_out = !panel_is_cursor_out;
        text_draw_rows(panel_cursor_row, 1);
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
            draw_round();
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
    if (tilemap_is_full) {
        draw_letters_again();
    }
    if (shell.view.cursor != NO_CURSOR) {
        animate_menu();
        text_prepare_still(!is_play && !(changed & CHANGED_LINES));
    }
    screen_has_work = is_lively || shell.view.cursor != NO_CURSOR || has_cells_left ||
                      is_count_stale || is_status_stale;
}
