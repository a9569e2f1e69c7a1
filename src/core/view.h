// # What a state looks like
//
// A view has three kinds of thing: lines of text, a field of cells, and a few sprites. It says
// what is there and leaves the drawing to each port: tiles on a Game Boy, characters in a
// terminal, a canvas in a browser.
//
// A view also says what changed. Comparing two screens would take a Game Boy most of a frame, so
// nobody redraws and compares: a step names the few things that it touched.
#ifndef CORE_VIEW_H
#define CORE_VIEW_H

#include <stdint.h>

#include "core/text.h"

// ## Sprites
//
// The screen is 160x144 pixels. As on the Game Boy, a sprite's position is that of its top left
// corner plus (8, 16), so that a byte can hold a position just off the screen.
enum { SCREEN_WIDTH = 160, SCREEN_HEIGHT = 144, SPRITE_LEFT = 8, SPRITE_TOP = 16 };
enum { MAX_SPRITES = 4 };

// Sprite n has the shape n of the mode's look. At y = 0 it is hidden.
typedef struct {
    uint8_t y, x;
} Sprite;

// ## Cells
//
// A cell's `kind` is an index into the cells of the mode's look.
enum { MAX_CELL_CHANGES = 12 };
typedef struct {
    uint8_t x, y, kind;
} CellChange;

enum { EDGE_WRAPS, EDGE_SOLID };

// ## Lines
//
// The shell's menus and messages are lines, one under another. In a line with a tab, a label
// stands to the left and a value to the right; any other line is centred. The shell's lines fit
// 18 columns. A narrow port breaks a longer line at a space, or cuts a value short.
enum { MAX_LINES = 16, NO_CURSOR = 0xFF };
enum {
    LINE_PLAIN,
    LINE_HEADING,
    LINE_BUTTON,   // does something when chosen
    LINE_CHOICE,   // left and right change its value
    LINE_INITIALS, // three letters, of which the one at `caret` is being entered
};
typedef struct {
    uint8_t style;
    Text text;
} Line;

// ## The whole view
enum {
    SCENE_HOME,  // the list of games, under the picture of the one at the cursor
    SCENE_TITLE, // a game's title picture above up to 8 lines, to its tune
    SCENE_PAGE,  // lines alone
    SCENE_PLAY,  // the game; any lines stand in a box over it
};

enum {
    CHANGED_SPRITES = 0x01,
    CHANGED_CELLS = 0x02, // those in `cells`
    CHANGED_STATUS = 0x04,
    CHANGED_COUNT = 0x08,
    CHANGED_LINES = 0x10, // the lines, the cursor or the message
    CHANGED_FIELD = 0x20, // any cell, and the field's size: ask the mode for every row
    CHANGED_SCENE = 0x40, // a new screen, worth a fade; comes with all of the above
    CHANGED_SOUND = 0x80,
};

// `changed` and `cells` tell of the last frame only; the rest holds until it is changed.
typedef struct {
    uint8_t changed;

    // What the game writes.
    Sprite sprites[MAX_SPRITES];
    uint8_t columns, rows; // of the field; 0 if there is none
    uint8_t edge;
    uint8_t cell_count;
    CellChange cells[MAX_CELL_CHANGES];
    uint8_t count;  // a countdown's digit, drawn large a third of the way down; 0 if none
    Text status[2]; // top left and top right; together they fit 20 columns
    Text message;   // stands in the middle of the game, unless there are lines

    // What the shell adds.
    uint8_t scene;
    uint8_t sound; // the effect to start
    uint8_t cursor, caret;
    uint8_t line_count;
    Line lines[MAX_LINES];
    const struct Game *game;
    const struct Mode *mode;
    const void *state; // for the mode's `show_row`, in SCENE_PLAY
} View;

void view_change_cell(View *view, uint8_t x, uint8_t y, uint8_t kind);

#endif
