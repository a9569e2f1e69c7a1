// # Setting up a game
//
// From options and a level to the first round. Endless play and the duel begin here, and the other
// modes share the parts.
#include "games/nibbles/modern.h"

enum { APPLES_A_FRUIT = 5, APPLES_A_POWER_UP = 3 };

// From about 4 to 30 moves a second. A rising speed begins at 6.
static const uint8_t frames_at_speed[] = {10, 15, 12, 10, 8, 6, 5, 4, 3, 2};

// ## The parts
void nibbles_prepare(Nibbles *nibbles, const Setup *setup) {
    random_seed(&nibbles->random, setup->seed);
    nibbles->version = setup->mode->rules_version;
    nibbles->snake_count = setup_seats(setup);
    nibbles->lives = nibbles->version > 1 && nibbles->snake_count == 1;
    nibbles_set_power_ups(nibbles, 0);
}

void nibbles_set_speed(Nibbles *nibbles, uint8_t speed) {
    nibbles->speed = speed;
    nibbles->frames_a_move = frames_at_speed[speed];
    nibbles->apples_since_speed_up = 0;
}

// Rivals get no bonus fruit, since their score counts rounds.
void nibbles_set_power_ups(Nibbles *nibbles, uint8_t power_ups) {
    nibbles->power_ups = power_ups;
    nibbles->apples_a_bonus = power_ups != 0              ? APPLES_A_POWER_UP
                              : nibbles->snake_count == 1 ? APPLES_A_FRUIT
                                                          : 0;
}

void nibbles_build_level(Nibbles *nibbles, const Level *level) {
    nibbles_read_walls(&nibbles->field, level);
    for (uint8_t seat = 0; seat < nibbles->snake_count; seat++) {
        Start *start = &nibbles->starts[seat];
        start->index = INDEX_AT(level->start_x[seat], level->start_y[seat]);
        start->heading = nibbles->version > 1 ? level->start_heading[seat]
                         : seat == 0          ? RIGHT
                                              : LEFT;
    }
    if (nibbles->version > 1) {
        nibbles_read_features(nibbles, level);
    }
    nibbles_place_objects(nibbles);
    field_sweep(&nibbles->field);

    // On a level that is all dead ends, an unsafe apple is better than none.
    if (nibbles->field.free_cells == 0 && nibbles->fixed_apples == 0) {
        nibbles_read_walls(&nibbles->field, level);
        nibbles_place_objects(nibbles);
        field_sweep(&nibbles->field);
    }
}

#if HAS_PACKED_ROWS
// ## The size of a state
static uint16_t size_for(size_t columns, size_t rows, size_t objects) {
    return (uint16_t)(offset_of_objects(columns, rows) + (objects + 1) * sizeof(Object));
}

// The campaign's levels are all of one size, so version 1 can run through them in one state.
uint16_t nibbles_state_size(const Setup *setup) {
    const Mode *mode = setup->mode;
    const Level *level = setup->level;
    if (level == NULL && mode->start != nibbles_start && !mode->is_daily) {
        uint8_t number = (uint8_t)setup->values[0];
        level =
            mode->takes_level ? nibbles_adventure_level(number) : nibbles_campaign_level(number);
    }
    if (level == NULL) {
        return mode->is_daily
                   ? size_for(SMALL_COLUMNS, SMALL_ROWS, DAILY_WARPS)
                   : size_for(setup->values[OPTION_WIDTH], setup->values[OPTION_HEIGHT], 0);
    }
    size_t objects = 0;
    while (objects < level->feature_count && level->features[objects].kind < FEATURE_NO_SPAWN) {
        objects++;
    }
    return size_for(level->columns, level->rows, objects);
}
#endif

// ## Checking
//
// What a level says overrules the options.
static void take_options_from(const Level *level, uint16_t *values) {
    values[OPTION_WIDTH] = level->columns;
    values[OPTION_HEIGHT] = level->rows;
    if (level->speed != 0) {
        values[OPTION_SPEED] = level->speed == LEVEL_SPEED_RISING ? SPEED_RISING : level->speed;
    }
    if (level->walls != LEVEL_WALLS_UNSAID) {
        values[OPTION_WALLS] = level->walls == LEVEL_WALLS_ON;
    }
    if (level->length != 0) {
        values[OPTION_LENGTH] = level->length;
    }
    if (level->apples != LEVEL_APPLES_UNSAID) {
        values[OPTION_APPLES] = level->apples > 0 ? level->apples : 1; // the option has no 0
    }
}

const char *nibbles_validate(Setup *setup) {
    uint16_t *values = setup->values;
    const Level *level = setup->level;
    uint8_t seats = setup_seats(setup);
    uint16_t cells = (uint16_t)(values[OPTION_WIDTH] * values[OPTION_HEIGHT]);
    if (level != NULL) {
        if (level->format > setup->mode->rules_version) {
            return "this level needs version 2 of the rules";
        }
        if (setup->mode->rules_version > 1 && seats > level->start_count) {
            return "the level has no room for so many snakes";
        }
        take_options_from(level, values);
        cells = level->open_cells;
        if (!values[OPTION_WALLS]) {
            cells += level->across_edge_cells;
        }
    }
    uint16_t needed = (uint16_t)(seats * values[OPTION_LENGTH] + values[OPTION_APPLES]);
    return needed <= cells ? NULL : "the length and the apples do not fit the field";
}

// ## The open field
static void set_start(Start *start, uint8_t x, uint8_t y, uint8_t heading) {
    start->index = INDEX_AT(x, y);
    start->heading = heading;
}

// One snake starts in the middle. Rivals start a quarter of the way in from the corners and all
// head clockwise, so that none faces another. In version 1, two faced each other on the middle row.
static void open_field(Nibbles *nibbles, uint8_t columns, uint8_t rows) {
    uint8_t left = nibbles->snake_count == 1 ? columns / 2 : columns / 4;
    uint8_t right = (uint8_t)(columns - 1 - left);
    bool is_on_middle_row = nibbles->snake_count == 1 || nibbles->version == 1;
    uint8_t top = is_on_middle_row ? rows / 2 : rows / 4;
    uint8_t bottom = is_on_middle_row ? top : (uint8_t)(rows - 1 - top);
    field_open(&nibbles->field, columns, rows);
    set_start(&nibbles->starts[0], left, top, RIGHT);
    set_start(&nibbles->starts[1], right, bottom, LEFT);
#if MAX_SEATS > 2
    set_start(&nibbles->starts[2], right, top, DOWN);
    set_start(&nibbles->starts[3], left, bottom, UP);
#endif
}

// Only two starts on an open field are exactly alike. Any others pass round the seats, one step
// each round, and chance decides who begins where.
static void share_starts(Nibbles *nibbles, bool is_open_field) {
    nibbles->rotates_starts =
        nibbles->version > 1 && nibbles->snake_count > (is_open_field ? 2 : 1);
    if (nibbles->rotates_starts) {
        nibbles->first_start = (uint8_t)random_below(&nibbles->random, nibbles->snake_count);
    }
}

Events nibbles_start(void *state, const Setup *setup) {
    Nibbles *nibbles = state;
    const uint16_t *values = setup->values;
    const Level *level = setup->level;
    uint8_t power_ups = values[OPTION_POWER_UPS] ? ALL_POWER_UPS : 0;
    nibbles_prepare(nibbles, setup);
    nibbles_set_speed(nibbles, (uint8_t)values[OPTION_SPEED]);
    nibbles->first_length = values[OPTION_LENGTH];
    nibbles->first_apples = values[OPTION_APPLES];
    nibbles->field.is_walled = values[OPTION_WALLS] != 0;
    if (level != NULL) {
        power_ups |= level->power_ups;
        nibbles_build_level(nibbles, level);
        if (level->apples == 0 && (nibbles->fixed_apples > 0 || nibbles->snake_count > 1)) {
            nibbles->first_apples = 0;
        }
    } else {
        open_field(nibbles, (uint8_t)values[OPTION_WIDTH], (uint8_t)values[OPTION_HEIGHT]);
    }
    nibbles_set_power_ups(nibbles, power_ups);
    share_starts(nibbles, level == NULL);
    return nibbles_first_round(nibbles);
}
