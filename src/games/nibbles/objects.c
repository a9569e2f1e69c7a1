// What a level places on the field: walls, no-spawn ground, apples, keys, doors, power-ups and
// warps. Only this file reads a level's runs and features, which a cartridge keeps in the same
// bank.
#include "games/nibbles/modern.h"

// ## Walls
static uint8_t cell_of_ground(const Field *field, uint8_t ground) {
    if (ground == GROUND_WALL) {
        return CELL_WALL;
    }
    bool is_sealed = ground == GROUND_SEALED || (ground == GROUND_ACROSS_EDGE && field->is_walled);
    return is_sealed ? CELL_SEALED : CELL_FREE;
}

static void fill(uint8_t kind, uint8_t *cell, uint8_t count) {
    do {
        *cell++ = kind;
    } while (--count > 0);
}

void nibbles_read_walls(Field *field, const Level *level) {
    field_set_size(field, level->columns, level->rows);
    const uint8_t *run = level->runs;
    uint8_t left_in_run = 0;
    uint8_t kind = CELL_FREE;
    for (uint8_t y = 0; y < field->rows; y++) {
        uint8_t *cell = &CELL(field, INDEX_AT(0, y));
        for (uint8_t left = field->columns; left > 0;) {
            if (left_in_run == 0) {
                kind = cell_of_ground(field, *run & RUN_GROUND);
                left_in_run = (uint8_t)((*run++ & RUN_LENGTH) + 1);
            }
            uint8_t count = left < left_in_run ? left : left_in_run;
            fill(kind, cell, count);
            cell += count;
            left -= count;
            left_in_run -= count;
        }
    }
}

// ## Features
static const uint8_t cell_of_feature[] = {
    [FEATURE_APPLE] = CELL_APPLE,   [FEATURE_KEY] = CELL_KEY,   [FEATURE_DOOR] = CELL_DOOR,
    [FEATURE_SHRINK] = CELL_SHRINK, [FEATURE_SLOW] = CELL_SLOW, [FEATURE_GHOST] = CELL_GHOST,
    [FEATURE_LIFE] = CELL_LIFE,     [FEATURE_WARP] = CELL_WARP, [FEATURE_RANDOM_WARP] = CELL_WARP,
};

static void forbid_spawning(uint8_t *cell, uint8_t count) {
    for (; count > 0; count--, cell++) {
        if (*cell == CELL_FREE) {
            *cell = CELL_NO_SPAWN;
        }
    }
}

// A warp's colour comes from its letter in the level's file, so the two of a pair look alike.
static void add_object(Nibbles *nibbles, const LevelFeature *feature, CellIndex index) {
    Object *object = &OBJECTS(nibbles)[nibbles->object_count++];
    object->index = index;
    object->cell = cell_of_feature[feature->kind];
    object->link = feature->a;
    if (object->cell == CELL_WARP) {
        object->cell |= (uint8_t)((feature->symbol & 3) * CELL_VARIANT);
        object->link = feature->kind == FEATURE_WARP ? INDEX_AT(feature->a, feature->b) : OUTSIDE;
    }
}

// An apple that nobody can reach is left out, or the level could never be cleared.
void nibbles_read_features(Nibbles *nibbles, const Level *level) {
    Field *field = &nibbles->field;
    const LevelFeature *feature = level->features;
    for (uint16_t left = level->feature_count; left > 0; left--, feature++) {
        CellIndex index = INDEX_AT(feature->x, feature->y);
        if (feature->kind < FEATURE_NO_SPAWN) {
            if (feature->kind != FEATURE_APPLE || CELL(field, index) != CELL_SEALED) {
                add_object(nibbles, feature, index);
            }
        } else if (feature->kind == FEATURE_NO_SPAWN || field->is_walled) {
            forbid_spawning(&CELL(field, index), feature->a);
        }
    }
}

// The field must be swept afterwards.
void nibbles_place_objects(Nibbles *nibbles) {
    nibbles->fixed_apples = 0;
    const Object *object = OBJECTS(nibbles);
    for (uint16_t left = nibbles->object_count; left > 0; left--, object++) {
        CELL(&nibbles->field, object->index) = object->cell | CELL_NO_SPAWN;
        if (object->cell == CELL_APPLE) {
            nibbles->fixed_apples++;
        }
    }
}

// The cell must hold an object, or have held one.
const Object *nibbles_object_at(const Nibbles *nibbles, CellIndex index) {
    const Object *object = OBJECTS(nibbles);
    while (object->index != index) {
        object++;
    }
    return object;
}
