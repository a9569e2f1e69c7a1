// A level, ready to play: its walls, its starts, and which cells can be reached. Finding that out
// would take a Game Boy more than a second, so it is done when the level's text is read.
#ifndef CORE_LEVEL_H
#define CORE_LEVEL_H

#include <stdint.h>

enum {
    GROUND_OPEN = 0x00,
    GROUND_WALL = 0x40,
    GROUND_SEALED = 0x80,      // walls cut it off from the first start
    GROUND_ACROSS_EDGE = 0xC0, // the only way to it leads over the field's edge
};

// The cells are stored row by row, as runs that go on from one row into the next. A run is one
// byte: a kind of ground, plus its length less one.
enum { RUN_GROUND = 0xC0, RUN_LENGTH = 0x3F };

typedef struct {
    const char *name;
    uint8_t columns, rows;
    uint8_t start_x[2], start_y[2]; // the first heads right, the second left; both on GROUND_OPEN
    uint16_t open_cells;            // of GROUND_OPEN
    uint16_t across_edge_cells;     // of GROUND_ACROSS_EDGE
    const uint8_t *runs;
} Level;

#endif
