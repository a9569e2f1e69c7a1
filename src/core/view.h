// # What a state looks like
//
// A view is a field of cells, a few sprites, some numbers and lines of text. It says what things
// are, and leaves the drawing to each port: tiles on a Game Boy, characters in a terminal, curves
// in a browser.
//
// A view also says what changed. Comparing two screens would take a Game Boy most of a frame, so a
// step names the few things that it touched, and the cartridge draws only those. The terminal has
// time to draw each picture whole, and sends what differs from the last.
#ifndef CORE_VIEW_H
#define CORE_VIEW_H

#include <stdbool.h>
#include <stdint.h>

#include "base/text.h"

// ## Sprites
//
// The screen is 160x144 pixels. As on the Game Boy, a sprite's position is that of its top left
// corner plus (8, 16), so that a byte can hold a position just off the screen.
enum { SCREEN_WIDTH = 160, SCREEN_HEIGHT = 144, SPRITE_LEFT = 8, SPRITE_TOP = 16 };

// Where players have a sprite each, sprite n is seat n's.
typedef struct {
    uint8_t y, x;           // at y = 0 it is hidden
    uint8_t shape;          // an index into the shapes of the mode's look
    uint8_t fine_y, fine_x; // 256ths of a pixel further on
} Sprite;

// ## Cells
//
// A field alone fills the space that the port has. A field with sprites is 20x17 cells of 8x8
// pixels, from the screen's row FIELD_TOP down, and the backdrop shows through its empty cells.
enum { CELL_PIXELS = 8, FIELD_TOP = 8 };
enum { EDGE_WRAPS, EDGE_SOLID, EDGE_NONE };

// All games share these kinds of cell, so a port can draw a game that it has never heard of. Keys,
// doors, warps and exits each add the number of their pair, and the two of a pair look alike.
enum { PAIRS = 4 };
enum {
    KIND_EMPTY,
    KIND_FRUIT,
    KIND_BONUS,
    KIND_WALL,
    KIND_BLOCK,   // a piece of a body that is drawn unjoined, in a plain look
    KIND_WARNING, // about to become a wall
    KIND_KEY,
    KIND_DOOR = KIND_KEY + PAIRS,
    KIND_SHRINK = KIND_DOOR + PAIRS, // the four power-ups
    KIND_SLOW,
    KIND_GHOST,
    KIND_LIFE,
    KIND_WARP,
    KIND_EXIT = KIND_WARP + PAIRS,  // the ground where a warp lets a head out
    KIND_BRICK = KIND_EXIT + PAIRS, // and three more, in other colours
    PLAIN_KINDS = KIND_BRICK + 4,
};
#define IS_OF_PAIRS(kind, first) ((uint8_t)((kind) - (first)) < PAIRS)

// A piece of a player's body is KIND_BODY, plus its seat, plus a part. Parts below PART_HEAD are
// the arrow bits (`PAD_RIGHT` and so on) of the neighbours that it joins; a tail has only one. A
// head's part adds the way that it faces: 0 right, 1 left, 2 up, 3 down.
enum { KIND_BODY = 0x80, PART_HEAD = 0x10, PART_CRASHED_HEAD = 0x14, PART_COUNT = 0x18 };
#define BODY_KIND(seat, part) ((uint8_t)(KIND_BODY | (seat) << 5 | (part)))
#define BODY_SEAT(kind) ((uint8_t)((kind) >> 5 & 3))
#define BODY_PART(kind) ((uint8_t)((kind)&0x1F))

typedef struct {
    uint8_t x, y, kind;
} CellChange;

// ## Numbers
//
// What is always on show, the most important first. A port with little room leaves out the last.
enum {
    STAT_SCORE, // of the side in `detail`
    STAT_LIVES,
    STAT_GOAL,   // how many are left to collect
    STAT_TARGET, // the score that wins
    STAT_SIZE,
    STAT_BONUS,     // how long the bonus stays, whose kind is in `detail`
    STAT_SLOW,      // how long these power-ups last: this one for everybody,
    STAT_PASS,      // and this one for the seat in `detail`
    STAT_TIME,      // seconds left
    STAT_STAR_TIME, // seconds left in which to earn a star
    STAT_LEAD,      // by how much the seat in `detail` is the longest; 0 and NO_SEAT if none is
    STAT_KINDS
};
extern const char *const stat_labels[STAT_KINDS];

// These count in no unit that a player knows, so they are best drawn as a bar that runs down.
#define STAT_IS_GAUGE(kind) ((kind) >= STAT_BONUS && (kind) <= STAT_PASS)

enum { MAX_STATS = 2 * MAX_SEATS + 4 };
typedef struct {
    uint8_t kind, detail;
    uint16_t value;
} Stat;

// ## Effects
//
// What just happened and where, for a port to flash, burst or shake. The place is a pixel of the
// screen if the look has sprites, and else a cell.
enum {
    EFFECT_BOUNCE,
    EFFECT_HIT,
    EFFECT_EAT,
    EFFECT_BONUS,
    EFFECT_POINT,
    EFFECT_CRASH,
    EFFECT_WARP
};
enum { MAX_EFFECTS = MAX_SEATS + 2, NO_SEAT = 0xFF };
typedef struct {
    uint8_t kind;
    uint8_t seat; // who hit, ate, scored or crashed; or NO_SEAT
    uint8_t x, y; // of a crash: the cell that was run into, or the head's if that is off the field
} Effect;

// ## Lines
//
// Menus and messages are lines, one under another. In a line with a tab, a label stands to the left
// and a value to the right; any other line is centred. A narrow port breaks a long line at a space,
// and a short one scrolls to keep the cursor in sight.
enum { NO_CURSOR = 0xFF };
enum {
    LINE_PLAIN,
    LINE_WARNING, // says what has gone wrong
    LINE_HEADING,
    LINE_SHARE,    // text that the player may want to copy
    LINE_LINK,     // an address, worth a QR code
    LINE_LOCKED,   // a button that cannot be chosen yet
    LINE_BUTTON,   // does something when chosen
    LINE_CHOICE,   // left and right change its value
    LINE_FIELD,    // its value is typed
    LINE_INITIALS, // three letters, of which the one at `caret` is being entered
};
typedef struct {
    uint8_t style;
    Text text;
} Line;

// What a LINE_CHOICE can be set to.
typedef struct {
    uint32_t min, max, value;
    bool is_number; // it may be typed
} Range;

// ## The whole view
enum {
    SCENE_HOME,  // the list of games, under the picture of the one at the cursor
    SCENE_TITLE, // a game's title picture above its menu, to its tune
    SCENE_PAGE,  // lines alone
    SCENE_PLAY,  // the game; any lines stand in a box over it
};

// What the people's keys are for just now.
enum {
    ACTIVITY_MENU,
    ACTIVITY_TYPING,    // letters are only letters
    ACTIVITY_PLAYING,   // someone here steers
    ACTIVITY_WATCHING,  // computers or peers play
    ACTIVITY_REPLAYING, // the arrows seek and set the speed
    ACTIVITY_DEMO,      // any key ends it
};

enum {
    CHANGED_SPRITES = 0x01,
    CHANGED_CELLS = 0x02, // those in `cells`
    CHANGED_STATS = 0x04,
    CHANGED_COUNT = 0x08,
    CHANGED_LINES = 0x10,  // the lines, the cursor, the message, the note or the activity
    CHANGED_FIELD = 0x20,  // any cell, and the field's size: ask the mode for every row
    CHANGED_SCENE = 0x40,  // a new screen, worth a fade; comes with all of the above
    CHANGED_EVENTS = 0x80, // there is a sound to start, and perhaps effects
};

// `changed`, `cells` and `effects` tell of the last frame only; the rest holds until it is changed.
typedef struct {
    uint8_t changed;

    // What the game writes.
    Sprite sprites[MAX_SPRITES];
    uint8_t columns, rows; // of the field; 0 if there is none
    uint8_t edge;
    bool has_exits; // of warps; looking for one in each step would take a Game Boy too long
    uint8_t cell_count;
    CellChange cells[MAX_CELL_CHANGES];
    uint8_t count; // a countdown's digit; 0 if none
    uint8_t stat_count;
    Stat stats[MAX_STATS];
    uint8_t
        seats_out; // a bit for each that is out of a round which goes on; changes with the stats
    uint8_t effect_count;
    Effect effects[MAX_EFFECTS];
    Text message; // stands over the game, unless there are lines

    // What the shell adds.
    uint8_t scene, activity;
    uint8_t people; // a bit for each seat that is played on this machine
    uint8_t sound;
    uint16_t best;            // the score to beat, or 0
    const char *best_label;   // whose it is
    const void *ghost;        // the state of the run that made it, or NULL
    uint8_t ghost_seat;       // its player's, whose piece is all that shows of it
    const char *level, *hint; // the name and the hint of the level in play, or NULL
    uint8_t waiting;          // while a level waits for an arrow: a slow beat, from 1. Else 0.
    Text note;                // small print: what a mode is, who is playing, where a replay stands
    uint8_t cursor, caret;
    uint8_t line_count;
    Line lines[MAX_LINES];
    const struct Game *game;
    const struct Mode *mode;
    const void *state; // for the mode's `show_row` and `locate`, in SCENE_PLAY
} View;

void view_change_cell(View *view, uint8_t x, uint8_t y, uint8_t kind);

// A game whose numbers have changed clears them, and adds them all again.
void view_clear_stats(View *view);
void view_add_stat(View *view, uint8_t kind, uint8_t detail, uint16_t value);

void view_add_effect(View *view, uint8_t kind, uint8_t seat, uint8_t x, uint8_t y);

#endif
