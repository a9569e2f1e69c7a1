#include "tiles/tiles.h"

#include "core/game.h"

static bool is_wall(uint8_t art) {
    return art == KIND_WALL || IS_WALL_ART(art);
}

void board_join(uint8_t *place) {
    if (is_wall(*place)) {
        uint8_t art = CELL_WALLS;
        if (is_wall(place[1])) {
            art += PAD_RIGHT;
        }
        if (is_wall(place[-1])) {
            art += PAD_LEFT;
        }
        if (is_wall(place[-BOARD_STRIDE])) {
            art += PAD_UP;
        }
        if (is_wall(place[BOARD_STRIDE])) {
            art += PAD_DOWN;
        }
        *place = art;
    }
}

static void fill_row(const View *view, uint8_t y, uint8_t *place) {
    view->mode->show_row(view->state, y, place);
    for (uint8_t left = view->columns; left > 0; left--, place++) {
        if (*place >= KIND_BODY) {
            *place = ART_OF_KIND(*place);
        }
    }
}

void board_fill(Board *board, const View *view) {
    uint8_t edge = view->edge == EDGE_SOLID   ? KIND_WALL
                   : view->edge == EDGE_WRAPS ? CELL_WRAPPING_EDGE
                                              : BOARD_OUTSIDE;
    board->left = (uint8_t)(TILE_COLUMNS - view->columns) / 2;
    board->top = (uint8_t)(TILE_ROWS + 1 - view->rows) / 2;
    for (uint8_t y = 0; y <= TILE_ROWS; y++) {
        letters_fill(board->places[y], BOARD_OUTSIDE, BOARD_STRIDE);
        if ((uint8_t)(y + 1 - board->top) <= view->rows + 1) {
            letters_fill(&board->places[y][board->left], edge, view->columns + 2);
        }
    }
    for (uint8_t y = 0; y < view->rows; y++) {
        fill_row(view, y, BOARD_AT(*board, board->left, (uint8_t)(board->top + y)));
    }
    for (uint8_t y = 1; y < TILE_ROWS; y++) {
        uint8_t *place = BOARD_AT(*board, 0, y);
        for (uint8_t left = TILE_COLUMNS; left > 0; left--, place++) {
            if (*place == KIND_WALL) {
                board_join(place);
            }
        }
    }
}
