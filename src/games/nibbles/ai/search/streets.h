// # One-way streets
//
// Let rows run left and right by turns, and columns up and down. Every cell then has two exits: one
// goes round its block of 2x2 cells, and the other leaves for the next block.
//
//     a < b < c < d      The blocks are abef and cdgh.
//     v   ^   v   ^      Cells c and f share their exits, b and g.
//     e > f > g > h
//
// Cells share their exits in pairs, and no third cell leads there. A body that has passed through
// one cell of a pair has used up one exit, and left the other for the head. So a snake that keeps
// to the streets always has a move, whatever way it takes.
#ifndef GAMES_NIBBLES_AI_SEARCH_STREETS_H
#define GAMES_NIBBLES_AI_SEARCH_STREETS_H

#include "games/nibbles/modern.h"

enum { EXIT_ROUND, EXIT_AWAY, EXITS };

// The rectangle that the streets cover: the whole field, or what lies inside a level's border.
typedef struct {
    uint8_t left, top, columns, rows;
} Bounds;

// A street that is missing leads to OUTSIDE.
typedef struct {
    CellIndex exits[OUTSIDE + 1][EXITS];
    CellIndex entries[OUTSIDE + 1][EXITS]; // the cell whose exit of that kind leads here
    Bounds bounds;
    bool is_reversed; // every street runs the other way
} Streets;

// Finds the rectangle of open ground. Returns false if the ground has any other shape.
bool streets_find_bounds(Bounds *bounds, const Field *field);

// Lays the streets within `bounds`, and reverses them if that suits the snake better. Returns for
// how many moves some of its body will still lie off them.
uint16_t streets_fit(Streets *streets, const Field *field, const Snake *snake);

// The next cell of a fixed tour of the whole field, on which a snake lies when it starts.
CellIndex streets_tour(const Streets *streets, const Field *field, CellIndex index);

#endif
