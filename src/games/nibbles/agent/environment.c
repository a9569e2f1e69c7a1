// Nibbles as an environment for bots.
#include "games/nibbles/agent/environment.h"

#include <string.h>

// ## Cells
Point nibbles_size(const Mode *mode, const void *state) {
    const Nibbles *nibbles = state;
    return mode == &nibbles_classic ? (Point){CLASSIC_COLUMNS, CLASSIC_ROWS}
                                    : (Point){nibbles->field.columns, nibbles->field.rows};
}

static uint8_t modern_content(uint8_t cell) {
    static const uint8_t contents[CELL_NO_SPAWN] = {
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
                          : modern_content(modern->field.cells[INDEX_AT(x, first.y)]);
    }
}

// ## Episodes
//
// The score counts points for a lone snake, and rounds among rivals. A crash costs one.
static int32_t reward(const Mode *mode, const void *state, uint8_t seat,
                      const uint16_t *scores_before) {
    const Standing *standing = state;
    bool has_just_crashed = standing->result == RESULT_LOST;
    if (mode != &nibbles_classic) {
        const Snake *snake = &((const Nibbles *)state)->snakes[seat];
        has_just_crashed = snake->has_crashed && snake->aim != NO_AIM;
    }
    return standing->score[seat] - scores_before[seat] - has_just_crashed;
}

// A learner crashes every few moves, and the state has room for the largest field. So only the rows
// that hold something are cleared.
static void clear(const Mode *mode, void *state) {
    Nibbles *nibbles = state;
    Field *field = &nibbles->field;
    if (mode == &nibbles_classic) {
        memset(state, 0, sizeof(ClassicNibbles));
        return;
    }
    for (size_t y = 0, rows = field->rows, columns = field->columns; y < rows; y++) {
        if (field->free_in_row[y] != columns) {
            memset(&field->cells[y * STRIDE], 0, columns);
        }
    }
    memset(field, 0, offsetof(Field, cells));
    memset(nibbles, 0, offsetof(Nibbles, objects));
}

static void reseed(const Mode *mode, void *state, uint32_t seed) {
    if (mode == &nibbles_classic) {
        ((ClassicNibbles *)state)->random = seed;
    } else {
        random_seed(&((Nibbles *)state)->random, seed);
    }
}

static const uint8_t actions[] = {PAD_UP, PAD_DOWN, PAD_LEFT, PAD_RIGHT};

const Environment nibbles_environment = {
    .actions = actions,
    .action_count = COUNT_OF(actions),
    .encodings = nibbles_encodings,
    .encoding_count = COUNT_OF(nibbles_encodings),
    .reward = reward,
    .clear = clear,
    .reseed = reseed,
    .transfer = nibbles_transfer,
    .size = nibbles_size,
    .read_cells = read_cells,
};
