// An unfinished game as text: a few lines for the list, and its replay so far. docs/replays.md
// describes the format.
#ifndef STORE_SUSPENDED_TEXT_H
#define STORE_SUSPENDED_TEXT_H

#include "base/reader.h"

typedef struct {
    uint32_t id, time;
    Slice about, score; // empty in version 1
    Slice campaign;     // its id
    uint32_t place;
    bool is_practice;
    Slice replay;
} Suspended;

void suspended_write(const Suspended *game, Writer *writer);

// Reads the lines above the replay. The slices point into `text`.
bool suspended_read(Slice text, Suspended *game, ParseError *error);

#endif
