// A level, ready to play: its walls, its starts, what lies on it, and where an apple may fall.
// Working that out would take a Game Boy seconds, so it is done when the level's text is read.
#ifndef CORE_LEVEL_H
#define CORE_LEVEL_H

#include <stdint.h>

// Doors, warps and items count as ground, and the way to a cell may lead through them.
enum {
    GROUND_OPEN = 0x00,
    GROUND_WALL = 0x40,
    GROUND_SEALED = 0x80,      // walls cut it off from the starts
    GROUND_ACROSS_EDGE = 0xC0, // the only way to it leads over the field's edge
};

// The cells are stored row by row, as runs that go on from one row into the next. A run is one
// byte: a kind of ground, plus its length less one.
enum { RUN_GROUND = 0xC0, RUN_LENGTH = 0x3F };

// What else a cell may be. Version 1 of the rules reads none of these.
enum {
    FEATURE_APPLE, // there from the start, and not replaced
    FEATURE_KEY,   // opens every door with the same `a`, from 0 to 3
    FEATURE_DOOR,
    FEATURE_SHRINK,
    FEATURE_SLOW,
    FEATURE_GHOST,
    FEATURE_LIFE,
    FEATURE_WARP,        // the head goes to (a, b) instead, and on in its heading if that is a warp
    FEATURE_RANDOM_WARP, // the head goes to any clear place
    FEATURE_NO_SPAWN,    // no apple falls on the `a` cells from here rightwards; none is a wall
    FEATURE_NO_SPAWN_IF_WALLED, // the same, but only while the field's edge is solid
};

typedef struct {
    uint8_t kind, x, y, a, b;
    char symbol; // in the file's grid; 0 for no-spawn ground that the reader found by itself
} LevelFeature;

enum {
    LEVEL_STARTS = 4,
    LEVEL_MAX_WARP_CELLS = 96,
    LEVEL_MAX_ITEMS = 255, // apples, keys, doors and power-ups together
    LEVEL_MAX_HINT = 36,   // characters

    LEVEL_SPEED_RISING = 10,
};
#define LEVEL_APPLES_UNSAID UINT16_C(0xFFFF)
enum { LEVEL_WALLS_UNSAID, LEVEL_WALLS_OFF, LEVEL_WALLS_ON };
enum { LEVEL_SHRINK = 1, LEVEL_SLOW = 2, LEVEL_GHOST = 4, LEVEL_LIFE = 8 };

typedef struct {
    const char *name;
    const char *hint; // the level's idea in one line, or NULL
    uint8_t format;   // 1 or 2. Format 2 needs version 2 of the rules.
    uint8_t columns, rows;

    // Each start has a cell of GROUND_OPEN to itself. The reader adds those that the file lacks, so
    // `start_count` is below LEVEL_STARTS only where there is no room.
    uint8_t start_count;
    uint8_t start_x[LEVEL_STARTS], start_y[LEVEL_STARTS];
    uint8_t start_heading[LEVEL_STARTS]; // the arrow's bit number in a pad: right, left, up, down

    uint16_t open_cells;        // of GROUND_OPEN
    uint16_t across_edge_cells; // of GROUND_ACROSS_EDGE
    const uint8_t *runs;
    const LevelFeature *features; // the no-spawn ground comes last
    uint16_t feature_count;

    // What the file says of the game. Each but `apples` is 0 if it says nothing.
    uint16_t goal;   // apples to eat
    uint16_t length; // of a snake at the start
    uint16_t apples; // that fall at random, on the field at once; or LEVEL_APPLES_UNSAID
    uint16_t par;    // seconds, for the third star
    uint8_t speed;   // 1 to 9, or LEVEL_SPEED_RISING
    uint8_t walls;
    uint8_t power_ups; // those that turn up during play, as bits
} Level;

#endif
