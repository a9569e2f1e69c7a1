#include "games/nibbles/ai/search/streets.h"

// Fewer cells than this along a side leave no room for streets that turn.
enum { MIN_SIDE = 4 };

// ## Where they go
bool streets_find_bounds(Bounds *bounds, const Field *field) {
    uint8_t left = UINT8_MAX;
    uint8_t top = UINT8_MAX;
    uint8_t right = 0;
    uint8_t bottom = 0;
    int32_t open_cells = 0;
    for (uint8_t y = 0; y < field->rows; y++) {
        for (uint8_t x = 0; x < field->columns; x++) {
            uint8_t cell = CELL(field, INDEX_AT(x, y));
            if (cell & CELL_NO_SPAWN) {
                return false; // the level has more to it than walls
            }
            if (cell != CELL_WALL && cell != CELL_SEALED) {
                left = x < left ? x : left;
                right = x > right ? x : right;
                top = y < top ? y : top;
                bottom = y;
                open_cells++;
            }
        }
    }
    *bounds = (Bounds){left, top, (uint8_t)(right - left + 1), (uint8_t)(bottom - top + 1)};
    return open_cells == bounds->columns * bounds->rows && bounds->columns >= MIN_SIDE &&
           bounds->rows >= MIN_SIDE;
}

// Blocks cover the bounds, but for the last row or column of an odd side.
static bool is_in_a_block(const Bounds *bounds, CellIndex index) {
    return index != OUTSIDE && (uint8_t)(X_OF(index) - bounds->left) < (bounds->columns & ~1) &&
           (uint8_t)(Y_OF(index) - bounds->top) < (bounds->rows & ~1);
}

// ## Laying them
static void join(Streets *streets, CellIndex from, uint8_t exit, CellIndex to) {
    CellIndex start = streets->is_reversed ? to : from;
    CellIndex end = streets->is_reversed ? from : to;
    streets->exits[start][exit] = end;
    streets->entries[end][exit] = start;
}

// Blocks do not cover the last row or column of an odd side. The block beside it takes in two of
// its cells, by a bend in the street that runs along them.
static void join_by_bend(Streets *streets, CellIndex from, CellIndex to, CellIndex outwards) {
    join(streets, from, EXIT_ROUND, from + outwards);
    join(streets, from + outwards, EXIT_ROUND, to + outwards);
    join(streets, to + outwards, EXIT_ROUND, to);
}

// Streets cross an edge only if the field wraps and the blocks reach that edge.
static void join_away(Streets *streets, const Field *field, CellIndex from, uint8_t direction) {
    CellIndex to = field_neighbor(field, from, direction);
    if (is_in_a_block(&streets->bounds, to)) {
        join(streets, from, EXIT_AWAY, to);
    }
}

static void lay_block(Streets *streets, const Field *field, uint8_t x, uint8_t y) {
    const Bounds *bounds = &streets->bounds;
    CellIndex top_left = INDEX_AT(bounds->left + x, bounds->top + y);
    CellIndex top_right = top_left + 1;
    CellIndex bottom_left = top_left + STRIDE;
    CellIndex bottom_right = bottom_left + 1;
    join(streets, top_right, EXIT_ROUND, top_left);
    join(streets, top_left, EXIT_ROUND, bottom_left);
    join(streets, bottom_left, EXIT_ROUND, bottom_right);
    join(streets, bottom_right, EXIT_ROUND, top_right);
    if (y + 3 == bounds->rows) {
        join_by_bend(streets, bottom_left, bottom_right, STRIDE);
    }
    if (x + 3 == bounds->columns) {
        join_by_bend(streets, bottom_right, top_right, 1);
    }
    join_away(streets, field, top_right, UP);
    join_away(streets, field, top_left, LEFT);
    join_away(streets, field, bottom_left, DOWN);
    join_away(streets, field, bottom_right, RIGHT);
}

static void close_streets(Streets *streets, CellIndex index) {
    for (uint8_t exit = 0; exit < EXITS; exit++) {
        streets->exits[index][exit] = OUTSIDE;
        streets->entries[index][exit] = OUTSIDE;
    }
}

static void lay_streets(Streets *streets, const Field *field, bool is_reversed) {
    const Bounds *bounds = &streets->bounds;
    streets->is_reversed = is_reversed;
    for (CellIndex index = 0; index < INDEX_AT(0, field->rows); index++) {
        close_streets(streets, index);
    }
    close_streets(streets, OUTSIDE);
    for (uint8_t y = 0; y + 1 < bounds->rows; y += 2) {
        for (uint8_t x = 0; x + 1 < bounds->columns; x += 2) {
            lay_block(streets, field, x, y);
        }
    }
    // Two odd sides leave a corner over. It is a second way between the two cells beside it.
    if (bounds->columns % 2 == 1 && bounds->rows % 2 == 1) {
        CellIndex corner =
            INDEX_AT(bounds->left + bounds->columns - 1, bounds->top + bounds->rows - 1);
        join(streets, corner - 1, EXIT_AWAY, corner);
        join(streets, corner, EXIT_AWAY, corner - STRIDE);
    }
}

// ## Fitting them to a snake
static uint16_t moves_off_street(const Streets *streets, const Field *field, const Snake *snake) {
    uint16_t moves = 0;
    CellIndex index = snake->tail;
    for (uint16_t i = 1; i < snake->length; i++) {
        const CellIndex *exits = streets->exits[index];
        index = field_neighbor(field, index, CELL(field, index) & CELL_WAY_OUT);
        if (index != exits[EXIT_ROUND] && index != exits[EXIT_AWAY]) {
            moves = i;
        }
    }
    return moves;
}

uint16_t streets_fit(Streets *streets, const Field *field, const Snake *snake) {
    lay_streets(streets, field, streets->is_reversed);
    uint16_t off_street = moves_off_street(streets, field, snake);
    if (off_street > 0) {
        lay_streets(streets, field, !streets->is_reversed);
        uint16_t off_street_reversed = moves_off_street(streets, field, snake);
        if (off_street_reversed < off_street) {
            return off_street_reversed;
        }
        lay_streets(streets, field, !streets->is_reversed);
    }
    return off_street;
}

// ## The tour
//
// It is the outline of a comb: each row of blocks is a tooth, and the last column of blocks joins
// them. The corner that two odd sides leave over is visited only for an apple.
CellIndex streets_tour(const Streets *streets, const Field *field, CellIndex index) {
    const Bounds *bounds = &streets->bounds;
    CellIndex away = streets->exits[index][EXIT_AWAY];
    CellIndex round = streets->exits[index][EXIT_ROUND];
    if (away == OUTSIDE || round == OUTSIDE) {
        return away == OUTSIDE ? round : away;
    }
    if (!is_in_a_block(bounds, index)) {
        return CELL(field, away) == CELL_APPLE ? away : round;
    }
    bool is_along_tooth = away == index + 1 || away + 1 == index;
    bool is_vertical = away == index + STRIDE || away + STRIDE == index;
    bool is_along_back = is_vertical && (X_OF(index) - bounds->left) / 2 == bounds->columns / 2 - 1;
    return is_along_tooth || is_along_back ? away : round;
}
