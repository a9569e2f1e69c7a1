// Rectangles, with x and y at the top left.
#ifndef PORTS_TERMINAL_TTY_BOX_H
#define PORTS_TERMINAL_TTY_BOX_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/param.h> // MIN and MAX

#define CLAMP(value, low, high) MAX(low, MIN(value, high))

typedef struct {
    int32_t x, y, width, height;
} Box;

bool box_contains(Box box, int32_t x, int32_t y);
Box box_intersection(Box first, Box second);
Box box_union(Box first, Box second);
Box box_grown(Box box, int32_t x, int32_t y); // on every side; negative numbers shrink it
Box box_centered(Box outer, int32_t width, int32_t height);
Box box_row(Box box, int32_t row);

#endif
