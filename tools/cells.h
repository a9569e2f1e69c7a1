// Makes the art of every cell from the shared file's `cell`, `walls` and `body` blocks.
#ifndef TOOLS_CELLS_H
#define TOOLS_CELLS_H

#include "blocks.h"

void print_cells(const Block *blocks);

#endif
