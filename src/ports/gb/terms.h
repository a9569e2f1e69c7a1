// A setup with numbers in place of its pointers, for the battery and the link cable.
#ifndef PORTS_GB_TERMS_H
#define PORTS_GB_TERMS_H

#include "core/game.h"

typedef struct {
    uint8_t mode;  // its place among the game's modes
    uint8_t level; // from 1, or 0 for none
    uint16_t values[MAX_OPTIONS];
} Terms;

void terms_of(const Setup *setup, Terms *terms);

// Returns false if this cartridge cannot play on those terms.
bool terms_apply(const Terms *terms, Setup *setup);

#endif
