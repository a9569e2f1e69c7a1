// The options of endless play and of the duel, and the game that they set up.
#include "games/nibbles/modern.h"

enum { SHORTEST_SIDE = 6, MOST_CELLS = FIELD_MAX_COLUMNS * FIELD_MAX_ROWS };

// From about 4 to 30 moves a second.
static const uint8_t frames_at_speed[] = {15, 12, 10, 8, 6, 5, 4, 3, 2};

// A duel begins more crowded, or the snakes would take minutes to get in each other's way.
const Option nibbles_endless_options[FIELD_OPTIONS] = {
    [OPTION_SPEED] = {"speed", "Speed", 1, 9, 5, NULL},
    [OPTION_WALLS] = {"walls", "Walls", 0, 1, 0, switch_words},
    [OPTION_WIDTH] = {"width", "Width", SHORTEST_SIDE, FIELD_MAX_COLUMNS, 40, NULL},
    [OPTION_HEIGHT] = {"height", "Height", SHORTEST_SIDE, FIELD_MAX_ROWS, 34, NULL},
    [OPTION_LENGTH] = {"length", "Length", 1, MOST_CELLS - 1, 5, NULL},
    [OPTION_APPLES] = {"apples", "Apples", 1, MOST_CELLS - 1, 1, NULL},
};
const Option nibbles_duel_options[FIELD_OPTIONS] = {
    [OPTION_SPEED] = {"speed", "Speed", 1, 9, 5, NULL},
    [OPTION_WALLS] = {"walls", "Walls", 0, 1, 0, switch_words},
    [OPTION_WIDTH] = {"width", "Width", SHORTEST_SIDE, FIELD_MAX_COLUMNS, 40, NULL},
    [OPTION_HEIGHT] = {"height", "Height", SHORTEST_SIDE, FIELD_MAX_ROWS, 34, NULL},
    [OPTION_LENGTH] = {"length", "Length", 1, MOST_CELLS - 1, 12, NULL},
    [OPTION_APPLES] = {"apples", "Apples", 1, MOST_CELLS - 1, 8, NULL},
};

const char *nibbles_settle(Setup *setup) {
    uint16_t *values = setup->values;
    const Level *level = setup->level;
    uint16_t cells = (uint16_t)(values[OPTION_WIDTH] * values[OPTION_HEIGHT]);
    if (level != NULL) {
        values[OPTION_WIDTH] = level->columns;
        values[OPTION_HEIGHT] = level->rows;
        cells = level->open_cells;
        if (!values[OPTION_WALLS]) {
            cells += level->across_edge_cells;
        }
    }
    uint16_t needed =
        (uint16_t)(setup->mode->sides * values[OPTION_LENGTH] + values[OPTION_APPLES]);
    return needed <= cells ? NULL : "the length and the apples do not fit the field";
}

// One snake starts in the middle. Two face each other, a quarter of the way in from each side.
static void open_field(Nibbles *nibbles, uint8_t columns, uint8_t rows) {
    uint8_t x = nibbles->snake_count == 1 ? columns / 2 : columns / 4;
    nibbles->field.columns = columns;
    nibbles->field.rows = rows;
    nibbles->starts[0] = SPOT(x, rows / 2);
    nibbles->starts[1] = SPOT(columns - 1 - x, rows / 2);
}

uint8_t nibbles_start(void *state, const Setup *setup) {
    Nibbles *nibbles = state;
    const uint16_t *values = setup->values;
    random_seed(&nibbles->random, setup->seed);
    nibbles->snake_count = setup->mode->sides;
    nibbles->frames_a_move = frames_at_speed[values[OPTION_SPEED] - 1];
    nibbles->first_length = values[OPTION_LENGTH];
    nibbles->first_apples = values[OPTION_APPLES];
    nibbles->field.is_walled = values[OPTION_WALLS] != 0;
    if (setup->level != NULL) {
        nibbles_build_level(nibbles, setup->level);
    } else {
        open_field(nibbles, (uint8_t)values[OPTION_WIDTH], (uint8_t)values[OPTION_HEIGHT]);
    }
    return nibbles_begin_round(nibbles);
}
