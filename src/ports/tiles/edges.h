#ifndef PORTS_TILES_EDGES_H
#define PORTS_TILES_EDGES_H

#include "core/art.h"
#include "core/view.h"

// Around a field that leaves room for it: a wall, or dots where the edge wraps.
static const CellArt edges[] = {
    [EDGE_WRAPS] = {.large = {0, 0, 0x66, 0, 0x66, 0, 0, 0}, .small = {0xAA, 0, 0x55, 0}},
    [EDGE_SOLID] = {.large = {0xFF, 0, 0xFF, 0, 0xFF, 0, 0xFF, 0}, .small = {0xFF, 0, 0xFF, 0}},
};

#endif
