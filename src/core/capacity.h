// How much the portable code has room for. It has no heap, so every size is fixed when it is
// built. These suit a computer; a cartridge's build sets smaller ones with -D.
#ifndef CORE_CAPACITY_H
#define CORE_CAPACITY_H

// The largest field that a player may ask for.
#ifndef FIELD_MAX_COLUMNS
#define FIELD_MAX_COLUMNS 128
#endif
#ifndef FIELD_MAX_ROWS
#define FIELD_MAX_ROWS 96
#endif

// Bytes for one game's state, and for one computer player's memory.
#ifndef STATE_CAPACITY
#define STATE_CAPACITY 12544
#endif
#ifndef BRAIN_CAPACITY
#define BRAIN_CAPACITY 360448
#endif

#ifndef MAX_GAMES
#define MAX_GAMES 4
#endif

// The highest number that a menu offers. A pad with no digits is slow to reach large ones.
#ifndef MENU_MAX_NUMBER
#define MENU_MAX_NUMBER 9999
#endif

#endif
