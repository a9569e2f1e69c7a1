#include "ports/gb/screen/layers.h"

#include <string.h>

#include "ports/gb/hardware.h"
#include "ports/gb/sound.h"
#include "shell/shell.h"

// ## One row
static uint8_t row;
static uint8_t *shown, *wanted;

static void aim(uint8_t y, uint8_t *letters) {
    row = y;
    shown = shown_letters[y];
    wanted = letters;
}

static void compose(void) {
    letters_fill(wanted, LETTER_NONE, TILE_COLUMNS);
    if (row < STATUS_ROWS && shell.view.scene == SCENE_PLAY) {
        letters_of_status(&shell.view, row, wanted);
    }
    panel_row(row, wanted);
}

static uint8_t next_difference(uint8_t x) {
    return x + bytes_alike(shown + x, wanted + x, TILE_COLUMNS - x);
}

// Takes over the places that differ from here on, as long as all are letters or all are scenery.
static uint8_t take_run(uint8_t *to, const uint8_t *from, uint8_t left) {
    static bool is_scenery;
    is_scenery = *from == LETTER_NONE;
    do {
        *to++ = *from++;
    } while (--left > 0 && *to != *from && (*from == LETTER_NONE) == is_scenery);
    return left;
}

static void draw_differences(void) {
    static uint8_t x, count;
    for (x = 0; (x = next_difference(x)) < TILE_COLUMNS; x += count) {
        count = TILE_COLUMNS - x;
        count -= take_run(shown + x, wanted + x, count);
        if (wanted[x] == LETTER_NONE) {
            scenery_draw(x, row, count);
        } else {
            tilemap_put_letters(x, row, wanted + x, count);
        }
    }
}

// ## The status
//
// Its rows are composed, and their letters loaded, a piece at a time. They are then drawn at one
// go, while the screen is busy further down.
enum { SHOWN, COMPOSING, COMPOSING_LOWER, LOADING, READY };
enum { PATIENCE = 4, LONGEST_WAIT = 30 };

static uint8_t letters[2][TILE_COLUMNS];
static uint8_t stage, frames_waited, differences;
static bool is_large, is_status_stale;
bool text_is_status_late;

void text_outdate_status(void) {
    is_status_stale = true;
}

// Returns false if it had to stop to load one.
static bool count_differences(void) {
    differences = 0;
    for (uint8_t half = 0; half <= is_large; half++) {
        aim(is_large + half, letters[half]);
        for (uint8_t x = 0; (x = next_difference(x)) < TILE_COLUMNS; x++, differences++) {
            if (wanted[x] != LETTER_NONE && !tilemap_has_letter(wanted[x])) {
                tilemap_load_letter(wanted[x]);
                return false;
            }
        }
    }
    return true;
}

static void prepare_status(void) {
    if (stage == LOADING) {
        stage += count_differences();
    } else if (stage == COMPOSING_LOWER && !is_status_stale) {
        aim(2, letters[1]);
        compose();
        stage = LOADING;
    } else {
        is_status_stale = false;
        is_large = shell.view.mode->look->large_status;
        aim(is_large, letters[0]);
        compose();
        stage = is_large ? COMPOSING_LOWER : LOADING;
    }
}

// It must be drawn before the next picture begins, or else once that has passed the status. If
// neither ever leaves time enough, it is drawn while the picture begins, rather than not at all.
static bool find_time_to_draw(void) {
    uint8_t lines =
        (uint8_t)(is_large ? 12 + 6 * differences
                           : 12 + 3 * differences + tilemap_is_bitmap * differences / 2);
    uint8_t below = is_large ? 8 * STATUS_ROWS : 8;
    if (!IS_FAR_FROM_DUE) {
        return false;
    }
    if (LY + lines < (text_is_status_late ? LINES : FIRST_LINE + LINES / 2)) {
        return true;
    }
    if (frames_waited > 2 * PATIENCE && below + lines < FIRST_LINE - 4) {
        while (LY != below) {
        }
        return true;
    }
    return frames_waited > LONGEST_WAIT && LY + lines < LINES + FIRST_LINE - 12;
}

static void draw_status(void) {
    if (is_large) {
        for (uint8_t half = 0; half < 2; half++) {
            aim(1 + half, letters[half]);
            draw_differences();
        }
    } else if (tilemap_is_bitmap) {
        panel_change_bar(letters[0]);
    } else {
        tilemap_change_bar(letters[0]);
    }
}

// If no frame has time in its first half, it goes on in those that are in no danger of being late.
bool text_draw_some_status(void) {
    if (stage == SHOWN) {
        stage = COMPOSING;
        frames_waited = 0;
    }
    if (++frames_waited == UINT8_MAX) { // it must show in the end, even if that costs a frame
        text_show_status();
        return false;
    }
    text_is_status_late = frames_waited > PATIENCE;
    while (stage != READY && !tilemap_is_full &&
           (text_is_status_late ? IS_FAR_FROM_DUE
            : stage == LOADING  ? HAS_TIME_FOR(2500)
                                : HAS_TIME_FOR(4000))) {
        prepare_status();
    }
    if (stage == READY && find_time_to_draw()) {
        draw_status();
        stage = SHOWN;
        text_is_status_late = false;
    }
    return stage != SHOWN || is_status_stale;
}

// ## The panel
//
// This can take several frames, through which the tune goes on.
static void for_rows(uint8_t first, uint8_t end, void (*work)(void)) {
    stage = stage != SHOWN ? COMPOSING : SHOWN; // its letters are needed here
    for (; first < end; first++) {
        aim(first, letters[0]);
        compose();
        work();
        if (frame_is_due && sound_is_playing) {
            frame_is_due = false;
            sound_frame();
        }
    }
}

void text_draw_rows(uint8_t first, uint8_t count) {
    for_rows(first, first + count, draw_differences);
}

// The scenery and the frame may stay.
static void blank_if_different(void) {
    for (uint8_t x = next_difference(0) < TILE_COLUMNS ? 0 : TILE_COLUMNS; x < TILE_COLUMNS; x++) {
        if (shown[x] != wanted[x] || (shown[x] != LETTER_NONE && shown[x] < LETTER_ACROSS)) {
            tilemap_blank_in_still(x, row);
        }
    }
}

static void for_panel_rows(const Box *old, void (*work)(void)) {
    if (old->top != panel.top || old->rows != panel.rows) {
        for_rows(old->top, old->top + old->rows, work);
    }
    for_rows(panel.top, panel.top + panel.rows, work);
}

// A menu copies its still while it waits for the next press.
static bool has_still;

void text_prepare_still(bool is_idle_menu) {
    if (is_idle_menu && !has_still) {
        tilemap_copy_still();
    }
    has_still = is_idle_menu;
}

void text_show_panel(const Box *old) {
    if (old->rows == 0 && panel.rows == 0) {
        return;
    }
    if (!has_still) {
        tilemap_copy_still();
    }
    has_still = false;
    if (tilemap_is_bitmap) {
        for_panel_rows(old, blank_if_different);
    }
    tilemap_show_still();
    for_panel_rows(old, draw_differences);
    if (!tilemap_is_full) {
        tilemap_hide_still();
    }
}

void text_show_status(void) {
    static const Box status = {0, 0, TILE_COLUMNS, STATUS_ROWS};
    text_show_panel(&status);
    stage = SHOWN;
    is_status_stale = text_is_status_late = false;
}
