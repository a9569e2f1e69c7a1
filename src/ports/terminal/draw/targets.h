// What the mouse can point at. Drawing a picture lists them anew.
#ifndef PORTS_TERMINAL_DRAW_TARGETS_H
#define PORTS_TERMINAL_DRAW_TARGETS_H

#include "ports/terminal/tty/box.h"

typedef enum {
    TARGET_NONE,
    TARGET_LINE, // for these three, `index` is a line of the menu
    TARGET_PREVIOUS,
    TARGET_NEXT,
    TARGET_ACTION, // a hint that stands for its key
} TargetKind;

typedef struct {
    TargetKind kind;
    uint8_t index;
} Target;

void targets_clear(void);

// It lies over those that were added before.
void targets_add(Box box, TargetKind kind, uint8_t index);

Target targets_at(int32_t x, int32_t y);

#endif
