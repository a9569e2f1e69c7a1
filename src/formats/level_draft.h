// A level while it is read. `level_read.c` or `level_gnome.c` fills in a grid of format 2's
// symbols, `level_build.c` makes a Level of it, and `level_survey.c` finds where a snake can go.
#ifndef FORMATS_LEVEL_DRAFT_H
#define FORMATS_LEVEL_DRAFT_H

#include <stddef.h>

#include "formats/level_text.h"

// ## Symbols
//
// The power-ups are in the order of their kinds. Keys go with doors, and exits with warps, by
// place.
#define POWER_UP_SYMBOLS "-~%+"
#define KEY_SYMBOLS "abcd"
#define DOOR_SYMBOLS "ABCD"
#define START_SYMBOLS "1234"
#define EXIT_SYMBOLS "rstuvwxyz"
#define WARP_SYMBOLS "RSTUVWXYZ"
enum {
    SYMBOL_GROUND = ' ',
    SYMBOL_WALL = '#',
    SYMBOL_NO_SPAWN = ',',
    SYMBOL_APPLE = '*',
    SYMBOL_RANDOM_WARP = 'Q',
};

// A symbol's place in a string of them, or -1.
int8_t symbol_index(const char *symbols, char symbol);

enum { HEADING_RIGHT, HEADING_LEFT, HEADING_UP, HEADING_DOWN, HEADINGS, HEADING_UNSAID };
extern const char *const heading_words[HEADINGS];
extern const char *const power_up_words[4];

// ## The draft
//
// A cell is its index in these arrays.
typedef uint16_t Cell;
#define CELL_AT(x, y) ((Cell)((y)*FIELD_MAX_COLUMNS + (x)))
#define CELL_X(cell) ((uint8_t)((cell) % FIELD_MAX_COLUMNS))
#define CELL_Y(cell) ((uint8_t)((cell) / FIELD_MAX_COLUMNS))
#define NO_CELL UINT16_C(0xFFFF)

typedef struct {
    Level *level; // points into the rest of the draft, until it is copied out
    LevelReport report;
    char name[LEVEL_NAME_CAPACITY];
    char hint[4 * LEVEL_MAX_HINT + 1];
    uint8_t runs[LEVEL_MAX_CELLS];
    LevelFeature features[LEVEL_MAX_CELLS + LEVEL_MAX_ITEMS + LEVEL_MAX_WARP_CELLS];

    Reader *reader;
    uint32_t columns, rows;
    uint32_t row_lines[FIELD_MAX_ROWS]; // where each row stands in the file
    uint32_t end_line;
    Cell starts[LEVEL_STARTS];
    char symbols[LEVEL_MAX_CELLS];
    Cell warp_targets[LEVEL_MAX_CELLS]; // of the cells in WARP_SYMBOLS
    uint8_t ground[LEVEL_MAX_CELLS];
    uint8_t no_spawn[LEVEL_MAX_CELLS]; // 0, FEATURE_NO_SPAWN or FEATURE_NO_SPAWN_IF_WALLED
} Draft;

// Visits the cells in reading order.
#define FOR_EACH_CELL(draft, cell)                                                                 \
    for (Cell cell = 0; CELL_Y(cell) < (draft)->rows;                                              \
         (cell) = CELL_X(cell) + 1U < (draft)->columns ? (Cell)((cell) + 1)                        \
                                                       : CELL_AT(0, CELL_Y(cell) + 1))

// A warning about a cell, or with NO_CELL about the line that was read last.
void draft_warn(Draft *draft, Cell cell, const char *format, ...);

// Makes the next `reader_fail` name the cell's line.
Reader *draft_reader_at(Draft *draft, Cell cell);

bool gnome_level_detect(Reader reader);
bool gnome_level_read(Draft *draft);

bool draft_build(Draft *draft);

// ## The survey
//
// The cell next to this one, or NO_CELL beyond a solid edge.
Cell survey_neighbor(const Draft *draft, Cell cell, uint8_t heading, bool wraps);

// The middle of the largest stretch of plain ground, or NO_CELL.
Cell survey_find_start(Draft *draft);

// Fills in `ground`, and counts it. Returns a start that the first does not lead to, or NO_CELL.
Cell survey_reach(Draft *draft);

// Fills in `no_spawn`, and warns of what it finds.
void survey_check(Draft *draft);

#endif
