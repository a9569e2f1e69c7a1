// How much the portable code has room for. It has no heap, so every size is fixed when it is
// built. These suit a computer; a cartridge's build sets smaller ones with -D.
#ifndef BASE_CAPACITY_H
#define BASE_CAPACITY_H

#ifndef MAX_GAMES
#define MAX_GAMES 4
#endif
#ifndef MAX_MODES
#define MAX_MODES 8
#endif
#ifndef MAX_OPTIONS
#define MAX_OPTIONS 12
#endif
#ifndef MAX_SEATS
#define MAX_SEATS 4
#endif

// The largest field that a player may ask for.
#ifndef FIELD_MAX_COLUMNS
#define FIELD_MAX_COLUMNS 128
#endif
#ifndef FIELD_MAX_ROWS
#define FIELD_MAX_ROWS 96
#endif

// Bytes for one game's state, and for one computer player's memory.
#ifndef STATE_CAPACITY
#define STATE_CAPACITY 15360
#endif
#ifndef AI_MEMORY_CAPACITY
#define AI_MEMORY_CAPACITY 3104
#endif

// What one view holds.
#ifndef MAX_SPRITES
#define MAX_SPRITES 8
#endif
#ifndef MAX_CELL_CHANGES
#define MAX_CELL_CHANGES 32
#endif
#ifndef MAX_LINES
#define MAX_LINES 32
#endif
#ifndef TEXT_CAPACITY
#define TEXT_CAPACITY 160
#endif

// Whether any port can draw a sprite between two pixels.
#ifndef HAS_FINE_SPRITES
#define HAS_FINE_SPRITES 1
#endif

// Whether games are recorded, so that an earlier run can play beside this one.
#ifndef HAS_GHOST
#define HAS_GHOST 1
#endif

// Whether there is the time and the memory for `master`, the computer player that searches.
#ifndef HAS_MASTER
#define HAS_MASTER 1
#endif

// The shell breaks a paragraph into lines of at most this many bytes.
#ifndef LINE_COLUMNS
#define LINE_COLUMNS TEXT_CAPACITY
#endif

// The highest number that a menu offers. A pad with no digits is slow to reach large ones.
#ifndef MENU_MAX_NUMBER
#define MENU_MAX_NUMBER 9999
#endif

// Marks a function that runs in most frames of play. A cartridge keeps it, and the static functions
// that it calls, where calling it takes no change of ROM bank. In a game it speaks for its file.
#define HOT

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// The length of a constant table. One that is longer than `capacity` does not compile, because its
// second operand is then an array of negative size.
#define COUNT_WITHIN(array, capacity)                                                              \
    (COUNT_OF(array) * sizeof(char[COUNT_OF(array) <= (capacity) ? 1 : -1]))

#endif
