#ifndef TOOLS_BORDER_H
#define TOOLS_BORDER_H

#include "blocks.h"

// Prints `border_tiles` and `border_map`.
void print_border(const Block *blocks);

#endif
