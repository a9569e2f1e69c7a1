// Nibbles as an environment for bots.
#include "core/environment.h"
#include "games/nibbles/classic.h"
#include "games/nibbles/modern.h"
#include "games/nibbles/nibbles.h"

static Point size(const Mode *mode, const void *state) {
    const Nibbles *nibbles = state;
    return mode == &nibbles_classic ? (Point){CLASSIC_COLUMNS, CLASSIC_ROWS}
                                    : (Point){nibbles->field.columns, nibbles->field.rows};
}

static uint8_t modern_content(uint8_t cell) {
    static const uint8_t contents[CELL_BARREN] = {
        [CELL_APPLE] = HOLDS_APPLE, [CELL_BONUS] = HOLDS_BONUS, [CELL_WALL] = HOLDS_WALL,
        [CELL_SEALED] = HOLDS_WALL, [CELL_KEY] = HOLDS_KEY,     [CELL_SHRINK] = HOLDS_SHRINK,
        [CELL_SLOW] = HOLDS_SLOW,   [CELL_GHOST] = HOLDS_GHOST, [CELL_LIFE] = HOLDS_LIFE,
        [CELL_DOOR] = HOLDS_DOOR,
    };
    if (cell & CELL_SNAKE) {
        return (uint8_t)(HOLDS_BODY + ((cell & CELL_SEAT) >> SEAT_SHIFT));
    }
    return IS_WARP(cell) ? HOLDS_WARP : contents[CONTENT(cell)];
}

static uint8_t classic_content(uint8_t cell) {
    return cell == 0 ? HOLDS_NOTHING : cell & CLASSIC_HAS_APPLE ? HOLDS_APPLE : HOLDS_BODY;
}

static void read_cells(const Mode *mode, const void *state, Point first, int32_t count,
                       uint8_t *contents) {
    const ClassicNibbles *classic = state;
    const Nibbles *modern = state;
    for (int32_t x = first.x; x < first.x + count; x++) {
        *contents++ = mode == &nibbles_classic
                          ? classic_content(classic->cells[first.y][x])
                          : modern_content(modern->field.cells[SPOT(x, first.y)]);
    }
}

const Environment nibbles_environment = {
    .game = &nibbles_game,
    .size = size,
    .read_cells = read_cells,
};
