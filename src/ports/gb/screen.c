#include "ports/gb/screen.h"

#include "ports/gb/hardware.h"
#include "shell/shell.h"

#define ROW(y) AT(0x8180 + (y)*TILE_COLUMNS * TILE_BYTES)
#define MAP_AT(x, y) (AT(0x9800) + (uint16_t)(y)*32 + (x))

enum { LETTER_UNKNOWN = 0xFF, ALL_TILES = TILE_COLUMNS, STATUS_TILES_A_FRAME = 2 };

uint8_t *const screen_rows[TILE_ROWS] = {
    ROW(0U), ROW(1U),  ROW(2U),  ROW(3U),  ROW(4U),  ROW(5U),  ROW(6U),  ROW(7U),  ROW(8U),
    ROW(9U), ROW(10U), ROW(11U), ROW(12U), ROW(13U), ROW(14U), ROW(15U), ROW(16U), ROW(17U)};
uint8_t screen_letters[TILE_ROWS][TILE_COLUMNS];
bool screen_has_work;

static Panel panel;
static const Picture *scenery;

// The row that is being brought up to date, and how far that has come.
static struct {
    uint8_t row, column;
    uint8_t letters[TILE_COLUMNS];
    bool is_wiped[TILE_COLUMNS];
} brush;

// The next row of the status that may be out of date.
static uint8_t status_row, status_end;
static bool owes_count;

// ## Tiles
static void draw_tile(uint8_t x, uint8_t letter) {
    static uint8_t pixels[TILE_BYTES];
    const uint8_t *tile = pixels;
    uint8_t palette = 0;
    if (letter == LETTER_NONE && scenery != NULL) {
        uint16_t place = (uint16_t)(brush.row * TILE_COLUMNS + x);
        tile = &scenery->tiles[scenery->map[place] * TILE_BYTES];
        palette = scenery->palettes[place];
    } else {
        lettering_tile(letter == LETTER_NONE ? LETTER_SPACE : letter, pixels);
    }
    video_put_tile(screen_rows[brush.row] + x * TILE_BYTES, tile);
    if (is_color) {
        VBK = 1;
        video_put(MAP_AT(x, brush.row), palette);
        VBK = 0;
    }
}

static void begin_row(uint8_t row) {
    brush.row = row;
    brush.column = 0;
    lettering_row(&shell_view, &panel, row, brush.letters);
}

// Draws some of the tiles that differ, and returns whether that was all of them.
static bool go_on_with_row(uint8_t most) {
    uint8_t x = brush.column;
    uint8_t *shown = &screen_letters[brush.row][x];
    const uint8_t *wanted = &brush.letters[x];
    for (; x < TILE_COLUMNS; x++, shown++, wanted++) {
        if (*shown != *wanted) {
            if (most-- == 0) {
                break;
            }
            *shown = *wanted;
            brush.is_wiped[x] = *wanted == LETTER_NONE;
            draw_tile(x, *wanted);
        }
    }
    brush.column = x;
    return x == TILE_COLUMNS;
}

static void draw_rows(uint8_t row, uint8_t count) {
    for (; count > 0; count--, row++) {
        bool has_wiped = false;
        begin_row(row);
        for (uint8_t x = 0; x < TILE_COLUMNS; x++) {
            brush.is_wiped[x] = false;
        }
        go_on_with_row(ALL_TILES);
        for (uint8_t x = 0; x < TILE_COLUMNS; x++) {
            has_wiped |= brush.is_wiped[x];
        }
        if (has_wiped && shell_view.scene == SCENE_PLAY && shell_view.columns > 0) {
            field_draw_row(row, brush.is_wiped);
        }
    }
}

// ## Scenes
static void draw_afresh(void) {
    fade_out();
    bool is_play = shell_view.scene == SCENE_PLAY;
    scenery = is_play ? shell_view.mode->look->backdrop : shell_view.game->art->title;
    uint8_t *shown = (uint8_t *)screen_letters;
    for (uint16_t left = sizeof screen_letters; left > 0; left--, shown++) {
        *shown = *shown == LETTER_NONE ? LETTER_UNKNOWN : *shown;
    }
    lettering_lay_out(&shell_view, &panel);
    field_lay_out();
    draw_rows(0, TILE_ROWS);
    sprites_load();
    sprites_avoid(&panel);
    status_row = status_end = 0;
    fade_in();
}

static void draw_lines(void) {
    uint8_t old_top = panel.top;
    uint8_t old_rows = panel.rows;
    field_finish_changes();
    lettering_lay_out(&shell_view, &panel);
    sprites_avoid(&panel);
    sprites_show_count();
    if (old_rows > panel.rows) {
        draw_rows(old_top, old_rows); // panels share their middle, so the larger covers the other
    } else {
        draw_rows(panel.top, panel.rows);
    }
}

// ## The status
//
// A step that scores has taken much of its frame already, so the score follows over the next few.
static void owe_status(void) {
    bool is_large = shell_view.mode->look->large_status;
    status_row = is_large ? 1 : 0;
    status_end = is_large ? STATUS_ROWS : 1;
    brush.column = TILE_COLUMNS;
}

static void go_on_with_status(void) {
    if (brush.column == TILE_COLUMNS) {
        begin_row(status_row);
    } else if (go_on_with_row(STATUS_TILES_A_FRAME)) {
        status_row++;
    }
}

// One chore a frame, and none in a frame with cells to draw, unless every frame has some.
static void catch_up(void) {
    if (owes_count) {
        owes_count = false;
        sprites_show_count();
    } else if (status_row < status_end) {
        go_on_with_status();
    }
}

void screen_draw(void) {
    uint8_t changed = shell_view.changed;
    if (changed & (CHANGED_SCENE | CHANGED_FIELD)) {
        draw_afresh();
    } else {
        if (changed & CHANGED_CELLS) {
            field_draw_changes(panel.rows > 0);
        }
        if (changed & CHANGED_LINES) {
            draw_lines();
        } else if (panel.rows > 0 && (changed & CHANGED_SPRITES)) {
            sprites_avoid(&panel);
        }
        owes_count |= (changed & CHANGED_COUNT) != 0;
        if (changed & CHANGED_STATUS) {
            owe_status();
        } else if (!(changed & CHANGED_CELLS) ||
                   ((const Standing *)shell_view.state)->frames == 1) {
            catch_up();
        }
    }
    screen_has_work = owes_count || status_row < status_end || panel.rows > 0;
}
