// Frames.
#ifndef PORTS_TERMINAL_DRAW_PANEL_H
#define PORTS_TERMINAL_DRAW_PANEL_H

#include "ports/terminal/draw/palette.h"

typedef enum {
    FRAME_LINE,
    FRAME_OPEN, // an edge that can be crossed
    FRAME_WALL,
} FrameKind;

// Draws a frame around a box, and clears the box to a hue.
void panel_draw(Box inside, FrameKind kind, Hue ground);

// A line across a panel, which joins its frame.
void panel_rule(Box row);

// Writes a caption into the top of the frame, at the left.
void panel_caption(Box inside, const char *caption, Hue hue);

#endif
