// The state of classic Nibbles.
#ifndef GAMES_NIBBLES_CLASSIC_H
#define GAMES_NIBBLES_CLASSIC_H

#include "core/game.h"

enum { CLASSIC_COLUMNS = 60, CLASSIC_ROWS = 40, CLASSIC_STRIDE = 64, CLASSIC_LONGEST = 2560 };

// An apple can land on the body and be eaten, so the body can cover a cell more than once.
enum { CLASSIC_HAS_APPLE = 0x80, CLASSIC_VISITS = 0x7F };

typedef struct {
    uint8_t x, y;
} Place;

typedef struct {
    Standing standing; // the first score is the length
    uint32_t random;
    Place head;
    Place tail;      // the cell just behind the body: the last one that it left
    Place new_apple; // the latest, for the view
    uint8_t heading;
    uint16_t body;        // how many moves lie between the tail and the head: at most the length
    uint16_t oldest_move; // where they begin in `moves`
    uint8_t moves[CLASSIC_LONGEST / 4]; // a ring of directions, two bits each
    uint8_t cells[CLASSIC_ROWS][CLASSIC_STRIDE];
} ClassicNibbles;

// Moves a place on to the body's cell of this index. Begin at `tail`, with index 0.
void classic_along_body(const ClassicNibbles *nibbles, uint16_t index, Place *place);

#endif
