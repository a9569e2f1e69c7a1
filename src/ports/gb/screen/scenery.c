#include "ports/gb/screen/layers.h"

#include <string.h>

#include "ports/gb/hardware.h"
#include "shell/shell.h"

_Static_assert(CELL_COUNT + MAX_BACKDROP_TILES <= 128, "cells and a backdrop share 128 tiles");

uint8_t shown_letters[TILE_ROWS][TILE_COLUMNS];
uint8_t cell_size, field_left, field_top;

static const uint8_t *picture_map, *picture_palettes; // either may be NULL
static uint8_t first_picture_tile;
static bool has_board;
static Board board;
static uint8_t see_through_art; // lets the backdrop show, as the outside of the field does

// A step can take most of its frame, and thinking most of the next, so cells wait here for time.
static CellChange changes[MAX_CELL_CHANGES + 16]; // a ring
static CellChange *next_change, *free_change;
static uint8_t changes_left;
static bool is_behind; // some are from the step before the last

#define ADVANCE(change)                                                                            \
    ((change) = (change) == &changes[COUNT_OF(changes) - 1] ? changes : (change) + 1)

// ## A new scene
static void load_cells(void) {
    uint8_t *to = SHARED_TILE(0);
    for (const CellArt *art = cell_art; art != cell_art + CELL_COUNT; art++, to += TILE_BYTES) {
        video_put_tile(to, art->tile);
    }
}

static void center_field(void) {
    uint8_t columns = shell.view.columns;
    uint8_t rows = shell.view.rows;
    cell_size = has_board ? 8 : columns <= 2 * TILE_COLUMNS && rows <= 2 * (TILE_ROWS - 1) ? 4 : 2;
    uint8_t whole_cells = (uint8_t)-cell_size;
    field_left = (uint8_t)(SCREEN_WIDTH - columns * cell_size) / 2 & whole_cells;
    field_top = (uint8_t)(SCREEN_HEIGHT + FIELD_TOP - rows * cell_size) / 2 & whole_cells;
}

void scenery_open(void) {
    bool is_play = shell.view.scene == SCENE_PLAY;
    bool has_field = is_play && shell.view.columns > 0;
    has_board = has_field && FITS_BOARD(&shell.view);
    tilemap_open(has_field && !has_board);
    center_field();
    const Picture *picture = NULL;
    picture_map = NULL;
    first_picture_tile = has_board ? CELL_COUNT : 0;
    if (is_play) {
        picture = shell.view.mode->look->backdrop;
        see_through_art = shell.view.mode->look->shape_count > 0 ? KIND_EMPTY : BOARD_OUTSIDE;
    } else if (shell.view.scene != SCENE_PAGE) {
        picture = shell.view.game->art->title;
    }
    if (picture != NULL) {
        picture_map = picture->map;
        picture_palettes = picture->palettes;
        tilemap_load(first_picture_tile, picture);
    }
    if (has_board) {
        load_cells();
    }
}

void scenery_read_field(void) {
    next_change = free_change = changes;
    changes_left = 0;
    if (has_board) {
        board_fill(&board, &shell.view);
    }
}

// ## Small cells
//
// A field too large for a tile a cell is drawn into a bitmap, at 4x4 or 2x2 pixels a cell.

// Where the next cell goes, in pixels. As arguments these would cost a third more.
static uint8_t pen_x, pen_y;
static bool is_pair; // of like cells, which fill the width of a tile

static void draw_cell(uint8_t art) {
    static const uint8_t small_masks[] = {0xC0, 0xC0, 0x30, 0x30, 0x0C, 0x0C, 0x03, 0x03};
    static const CellArt *cell;
    cell = &cell_art[art];
    uint8_t *to = bitmap_rows[pen_y >> 3] + (uint8_t)((pen_x & 0xF8) | (pen_y & 7)) * 2;
    if (cell_size == 4) {
        video_blend(to, cell->medium,
                    is_pair     ? 0xFF
                    : pen_x & 4 ? 0x0F
                                : 0xF0,
                    sizeof cell->medium / 2);
    } else {
        video_blend(to, cell->small, small_masks[pen_x & 7], sizeof cell->small / 2);
    }
}

// Cells under text are left out. They are drawn when the text goes.
static void bitmap_draw_change(const CellChange *change) {
    pen_x = (uint8_t)(change->x * 2);
    pen_y = (uint8_t)(change->y * 2);
    if (cell_size == 4) {
        pen_x += pen_x;
        pen_y += pen_y;
    }
    pen_x += field_left;
    pen_y += field_top;
    if (shown_letters[pen_y >> 3][pen_x >> 3] == LETTER_NONE) {
        uint8_t kind = change->kind;
        draw_cell(ART_OF_KIND(kind));
    }
}

// Draws the cells of a row from pixel `left` up to `right`.
static uint8_t left, right;

static const uint8_t *skip_empty(const uint8_t *kind) {
    while (*kind == KIND_EMPTY) {
        kind++;
    }
    return kind;
}

// The field's edge is one more cell on every side, so this row's number is one too high.
static void draw_cell_row(uint8_t row) {
    static uint8_t kinds[SCREEN_WIDTH / 2 + 2];
    static const uint8_t *kind, *last;
    uint8_t edge = shell.view.edge == EDGE_SOLID ? KIND_WALL : CELL_WRAPPING_EDGE;
    last = &kinds[shell.view.columns + 1];
    memset(kinds, edge, shell.view.columns + 2U);
    if (row > 0 && row <= shell.view.rows) {
        shell.view.mode->show_row(shell.view.state, row - 1, kinds + 1);
    }
    for (kind = kinds;; kind = skip_empty(kind + 1)) {
        pen_x = (uint8_t)((uint8_t)(kind - kinds - 1) * 2);
        pen_x = (uint8_t)(field_left + (cell_size == 4 ? 2 * pen_x : pen_x));
        if (pen_x >= left && pen_x < right) {
            is_pair = cell_size == 4 && !(pen_x & 4) && kind != last && kind[1] == *kind;
            draw_cell(ART_OF_KIND(*kind));
            kind += is_pair;
            is_pair = false;
        }
        if (kind == last) {
            return;
        }
    }
}

static void bitmap_draw(uint8_t x, uint8_t y, uint8_t count) {
    tilemap_wipe(x, y, count);
    left = (uint8_t)(x * 8);
    right = (uint8_t)(left + count * 8);
    for (pen_y = (uint8_t)(y * 8); pen_y >> 3 == y; pen_y += cell_size) {
        uint8_t row = (uint8_t)(pen_y + cell_size - field_top) >> (cell_size == 4 ? 2 : 1);
        if ((uint8_t)(pen_y + cell_size) >= field_top && row <= shell.view.rows + 1) {
            draw_cell_row(row);
        }
    }
}

// ## Places
//
// The next place: in the map, and in the picture. As arguments these would cost a third more.
static uint8_t *pen;
static uint16_t picture_place;

static void move_pen(uint8_t x, uint8_t y) {
    pen = MAP_AT(x, y);
    picture_place = (uint16_t)(y * TILE_COLUMNS + x);
}

static void draw_place(uint8_t art) {
    static union {
        uint16_t whole;
        struct {
            uint8_t tile, palette;
        } as;
    } place;
    place.whole = EMPTY_TILE;
    if (art != BOARD_OUTSIDE && art != see_through_art) {
        place.as.tile = art;
        place.as.palette = cell_art[art].palette;
    } else if (picture_map != NULL) {
        place.as.tile = first_picture_tile + picture_map[picture_place];
        if (picture_palettes != NULL) {
            place.as.palette = picture_palettes[picture_place];
        }
    }
    video_put_place(pen, place.whole);
}

void scenery_draw(uint8_t x, uint8_t y, uint8_t count) {
    static const uint8_t *art;
    if (tilemap_is_bitmap) {
        bitmap_draw(x, y, count);
        return;
    }
    move_pen(x, y);
    for (art = BOARD_AT(board, x, y); count > 0; count--, art++, pen++, picture_place++) {
        draw_place(has_board ? *art : BOARD_OUTSIDE);
    }
}

// ## Changes

static void rejoin(uint8_t x, uint8_t y) {
    if (x < TILE_COLUMNS && y < TILE_ROWS) {
        uint8_t *place = BOARD_AT(board, x, y);
        board_join(place);
        if (shown_letters[y][x] == LETTER_NONE) {
            move_pen(x, y);
            draw_place(*place);
        }
    }
}

static void rejoin_around(uint8_t x, uint8_t y) {
    rejoin(x, y);
    rejoin(x + 1, y);
    rejoin(x - 1, y);
    rejoin(x, y + 1);
    rejoin(x, y - 1);
}

static void change_place(void) {
    static uint8_t art, old, x, y;
    art = next_change->kind;
    art = ART_OF_KIND(art);
    x = board.left + next_change->x;
    y = board.top + next_change->y;
    uint8_t *place = BOARD_AT(board, x, y);
    old = *place;
    *place = art;
    if (art == KIND_WALL || IS_WALL_ART(old)) {
        rejoin_around(x, y);
    } else if (shown_letters[y][x] == LETTER_NONE) {
        move_pen(x, y);
        draw_place(art);
    }
}

static void draw_change(void) {
    if (has_board) {
        change_place();
    } else {
        bitmap_draw_change(next_change);
    }
    ADVANCE(next_change);
    changes_left--;
}

void scenery_finish_changes(void) {
    while (changes_left > 0) {
        draw_change();
    }
}

void scenery_take_changes(void) {
    static const CellChange *change;
    while ((uint8_t)(changes_left + shell.view.cell_count) > COUNT_OF(changes)) {
        draw_change();
    }
    is_behind = changes_left > 0;
    changes_left += shell.view.cell_count;
    if (!is_behind) {
        next_change = changes;
        free_change = changes + changes_left;
        memcpy(changes, shell.view.cells, (uint8_t)(changes_left * sizeof *changes));
        return;
    }
    change = shell.view.cells;
    for (uint8_t count = shell.view.cell_count; count > 0; count--, change++) {
        free_change->x = change->x;
        free_change->y = change->y;
        free_change->kind = change->kind;
        ADVANCE(free_change);
    }
}

// They may have most of the last frame before a step.
bool scenery_draw_some_changes(void) {
    bool is_urgent = is_behind || shell.match.wait <= 1;
    while (changes_left > 0 && (is_urgent ? HAS_TIME_TO_SPARE : HAS_TIME_FOR(900))) {
        draw_change();
    }
    return changes_left > 0;
}

// ## Animation
//
// The kinds take turns, one to a call. From KIND_EXIT on, none moves.
void scenery_animate(void) {
    static uint8_t kind;
    static bool is_second_frame;
    if (++kind == KIND_EXIT) {
        kind = 0;
        is_second_frame = !is_second_frame;
    }
    if (has_board && see_through_art != KIND_EMPTY && cell_art[kind].is_animated) {
        video_put_tile(SHARED_TILE(kind),
                       is_second_frame ? cell_second_frames[kind] : cell_art[kind].tile);
    }
}
