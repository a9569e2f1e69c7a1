#include "games/nibbles/ai/search/streets.h"

// ## Laying them
static void join(Streets *streets, Spot from, uint8_t exit, Spot to) {
    Spot start = streets->is_reversed ? to : from;
    Spot end = streets->is_reversed ? from : to;
    streets->exits[start][exit] = end;
    streets->entries[end][exit] = start;
}

// Blocks do not cover the last row or column of an odd side. The block beside it takes in two of
// its cells, by a bend in the street that runs along them.
static void join_by_bend(Streets *streets, Spot from, Spot to, Spot outwards) {
    join(streets, from, EXIT_ROUND, from + outwards);
    join(streets, from + outwards, EXIT_ROUND, to + outwards);
    join(streets, to + outwards, EXIT_ROUND, to);
}

// Streets cross an edge only if the field wraps and the blocks reach that edge.
static void join_away(Streets *streets, const Field *field, Spot from, uint8_t direction) {
    Spot to = field_neighbor(field, from, direction);
    if (to != OUTSIDE && SPOT_X(to) < (field->columns & ~1) && SPOT_Y(to) < (field->rows & ~1)) {
        join(streets, from, EXIT_AWAY, to);
    }
}

static void lay_block(Streets *streets, const Field *field, uint8_t x, uint8_t y) {
    Spot top_left = SPOT(x, y);
    Spot top_right = SPOT(x + 1, y);
    Spot bottom_left = SPOT(x, y + 1);
    Spot bottom_right = SPOT(x + 1, y + 1);
    join(streets, top_right, EXIT_ROUND, top_left);
    join(streets, top_left, EXIT_ROUND, bottom_left);
    join(streets, bottom_left, EXIT_ROUND, bottom_right);
    join(streets, bottom_right, EXIT_ROUND, top_right);
    if (y + 3 == field->rows) {
        join_by_bend(streets, bottom_left, bottom_right, STRIDE);
    }
    if (x + 3 == field->columns) {
        join_by_bend(streets, bottom_right, top_right, 1);
    }
    join_away(streets, field, top_right, UP);
    join_away(streets, field, top_left, LEFT);
    join_away(streets, field, bottom_left, DOWN);
    join_away(streets, field, bottom_right, RIGHT);
}

static void lay_streets(Streets *streets, const Field *field, bool is_reversed) {
    streets->columns = field->columns;
    streets->rows = field->rows;
    streets->is_walled = field->is_walled;
    streets->is_reversed = is_reversed;
    for (Spot spot = 0; spot <= OUTSIDE; spot++) {
        for (uint8_t exit = 0; exit < EXITS; exit++) {
            streets->exits[spot][exit] = OUTSIDE;
            streets->entries[spot][exit] = OUTSIDE;
        }
    }
    for (uint8_t y = 0; y + 1 < field->rows; y += 2) {
        for (uint8_t x = 0; x + 1 < field->columns; x += 2) {
            lay_block(streets, field, x, y);
        }
    }
    // Two odd sides leave a corner over. It is a second way between the two cells beside it.
    if (field->columns % 2 == 1 && field->rows % 2 == 1) {
        Spot corner = SPOT(field->columns - 1, field->rows - 1);
        join(streets, corner - 1, EXIT_AWAY, corner);
        join(streets, corner, EXIT_AWAY, corner - STRIDE);
    }
}

// ## Fitting them to a snake
static uint16_t moves_astray(const Streets *streets, const Field *field, const Snake *snake) {
    uint16_t moves = 0;
    Spot spot = snake->tail;
    for (uint16_t i = 1; i < snake->length; i++) {
        const Spot *exits = streets->exits[spot];
        spot = field_neighbor(field, spot, field->cells[spot] & CELL_WAY_OUT);
        if (spot != exits[EXIT_ROUND] && spot != exits[EXIT_AWAY]) {
            moves = i;
        }
    }
    return moves;
}

uint16_t streets_fit(Streets *streets, const Field *field, const Snake *snake) {
    if (streets->columns != field->columns || streets->rows != field->rows ||
        streets->is_walled != field->is_walled) {
        lay_streets(streets, field, false);
    }
    uint16_t astray = moves_astray(streets, field, snake);
    if (astray > 0) {
        lay_streets(streets, field, !streets->is_reversed);
        uint16_t astray_reversed = moves_astray(streets, field, snake);
        if (astray_reversed < astray) {
            return astray_reversed;
        }
        lay_streets(streets, field, !streets->is_reversed);
    }
    return astray;
}

// ## The tour
//
// It is the outline of a comb: each row of blocks is a tooth, and the last column of blocks joins
// them. The corner that two odd sides leave over is visited only for an apple.
Spot streets_tour(const Streets *streets, const Field *field, Spot spot) {
    Spot away = streets->exits[spot][EXIT_AWAY];
    Spot round = streets->exits[spot][EXIT_ROUND];
    if (away == OUTSIDE || round == OUTSIDE) {
        return away == OUTSIDE ? round : away;
    }
    if (SPOT_Y(spot) >= (field->rows & ~1) || SPOT_X(spot) >= (field->columns & ~1)) {
        return field->cells[away] == CELL_APPLE ? away : round;
    }
    bool is_along_tooth = away == spot + 1 || away + 1 == spot;
    bool is_vertical = away == spot + STRIDE || away + STRIDE == spot;
    bool is_along_back = is_vertical && SPOT_X(spot) / 2 == field->columns / 2 - 1;
    return is_along_tooth || is_along_back ? away : round;
}
