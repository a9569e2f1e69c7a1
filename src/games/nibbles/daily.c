// # The daily game
//
// One life on a small field that is made from the date alone: a fence, two shapes of wall, perhaps
// a pair of warps, and a few rules. Like any rule, none of this may change once it is released.
//
// The field looks the same upside down. Each shape stands in a box of 5x4 cells with two cells of
// ground all round, and has no dead end, so no date can give an unfair field.
#include "games/nibbles/modern.h"

enum { SHAPE_COLUMNS = 5, SHAPE_ROWS = 4, SHAPE_LEFT = 3, SHAPE_TOP = 3 };
enum { LAST_X = SMALL_COLUMNS - 1, LAST_Y = SMALL_ROWS - 1, START_X = 6, START_Y = SMALL_ROWS / 2 };

// A row of a shape is five bits, the leftmost cell in the highest.
static const uint8_t shapes[][SHAPE_ROWS] = {
    {0x1F, 0x10, 0x10, 0x10}, // a corner
    {0x1F, 0x04, 0x04, 0x04}, // a T
    {0x00, 0x0E, 0x0E, 0x00}, // a brick
    {0x04, 0x1F, 0x04, 0x04}, // a cross
    {0x11, 0x00, 0x00, 0x11}, // four posts
    {0x1F, 0x00, 0x00, 0x1F}, // a lane across
    {0x11, 0x11, 0x11, 0x11}, // a lane down
    {0x18, 0x0C, 0x06, 0x03}, // stairs
    {0x1F, 0x11, 0x11, 0x00}, // a cup
    {0x1C, 0x04, 0x04, 0x07}, // a zigzag
    {0x04, 0x0E, 0x0E, 0x04}, // a diamond
    {0x18, 0x18, 0x03, 0x03}, // two boxes
};

enum { FENCE_NONE, FENCE_WHOLE, FENCE_GATES, FENCE_CORNERS, FENCE_ACROSS, FENCE_DOWN, FENCES };

static uint32_t seed_of(const Setup *setup) {
    const uint16_t *date = setup->values;
    return date[OPTION_YEAR] * UINT32_C(10000) +
           (uint16_t)(date[OPTION_MONTH] * 100 + date[OPTION_DAY]);
}

const char *nibbles_validate_daily(Setup *setup) {
    static const uint8_t days_in_month[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    uint16_t year = setup->values[OPTION_YEAR];
    uint16_t month = setup->values[OPTION_MONTH];
    bool has_leap_day = month == 2 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    setup->seed = seed_of(setup);
    return setup->values[OPTION_DAY] <= (uint8_t)(days_in_month[month - 1] + has_leap_day)
               ? NULL
               : "that month has no such day";
}

// ## Walls
static CellIndex twin_of(CellIndex index) {
    return INDEX_AT(LAST_X, LAST_Y) - index;
}

static void build_wall(Field *field, uint8_t x, uint8_t y) {
    CELL(field, INDEX_AT(x, y)) = CELL_WALL;
    CELL(field, twin_of(INDEX_AT(x, y))) = CELL_WALL;
}

// Whether a side has a wall at this distance from the nearer corner.
static bool is_fenced(uint8_t fence, bool is_across, uint8_t from_corner) {
    switch (fence) {
    case FENCE_GATES:
        return from_corner < (is_across ? 8 : 7);
    case FENCE_CORNERS:
        return from_corner < 4;
    default:
        return fence == FENCE_WHOLE || fence == (is_across ? FENCE_ACROSS : FENCE_DOWN);
    }
}

static void build_fence(Field *field, uint8_t fence) {
    for (uint8_t x = 0; x <= LAST_X; x++) {
        if (is_fenced(fence, true, (uint8_t)(x < LAST_X - x ? x : LAST_X - x))) {
            build_wall(field, x, 0);
        }
    }
    for (uint8_t y = 0; y <= LAST_Y; y++) {
        if (is_fenced(fence, false, (uint8_t)(y < LAST_Y - y ? y : LAST_Y - y))) {
            build_wall(field, 0, y);
        }
    }
}

// One shape goes in the top left box and one in the top right, each perhaps flipped. On half of
// the days they mirror each other.
static void build_shapes(Field *field, Random *random) {
    bool is_mirrored = random_below(random, 2) != 0;
    const uint8_t *shape = NULL;
    uint8_t flips = 0;
    for (uint8_t box = 0; box < 2; box++) {
        if (box == 0 || !is_mirrored) {
            shape = shapes[random_below(random, COUNT_OF(shapes))];
            flips = (uint8_t)random_below(random, 4);
        }
        for (uint8_t y = 0; y < SHAPE_ROWS; y++) {
            uint8_t bits = shape[flips & 1 ? SHAPE_ROWS - 1 - y : y];
            for (uint8_t x = SHAPE_LEFT; x < SHAPE_LEFT + SHAPE_COLUMNS; x++) {
                uint8_t column = x - SHAPE_LEFT;
                if (bits >> (flips & 2 ? column : SHAPE_COLUMNS - 1 - column) & 1) {
                    build_wall(field, box == 0 ? x : LAST_X - x, SHAPE_TOP + y);
                }
            }
        }
    }
}

// ## Warps
//
// They stand in the open lane between the boxes.
static void add_warps(Nibbles *nibbles) {
    CellIndex index = INDEX_AT(LAST_X / 2, SHAPE_TOP);
    for (; nibbles->object_count < DAILY_WARPS; index = twin_of(index)) {
        Object *warp = &OBJECTS(nibbles)[nibbles->object_count++];
        warp->index = index;
        warp->link = twin_of(index);
        warp->cell = CELL_WARP;
    }
}

Events nibbles_start_daily(void *state, const Setup *setup) {
    Nibbles *nibbles = state;
    Field *field = &nibbles->field;
    Random *random = &nibbles->random;
    nibbles_prepare(nibbles, setup);
    random_seed(random, seed_of(setup)); // a rematch changes the setup's seed, but not the day
    field_open(field, SMALL_COLUMNS, SMALL_ROWS);
    build_fence(field, (uint8_t)random_below(random, FENCES));
    build_shapes(field, random);
    if (random_below(random, 2) != 0) {
        add_warps(nibbles);
    }
    nibbles_place_objects(nibbles);
    field_sweep(field);

    nibbles_set_speed(nibbles, SPEED_RISING);
    nibbles_set_power_ups(nibbles, (uint8_t)random_below(random, LEVEL_LIFE)); // any but a life
    nibbles->first_apples = 1 + random_below(random, 3);
    nibbles->first_length = 4;
    nibbles->starts[0].index = INDEX_AT(START_X, START_Y);
    nibbles->starts[0].heading = RIGHT;
    return nibbles_first_round(nibbles);
}
