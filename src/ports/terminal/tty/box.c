#include "ports/terminal/tty/box.h"

bool box_contains(Box box, int32_t x, int32_t y) {
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

Box box_intersection(Box first, Box second) {
    int32_t x = MAX(first.x, second.x);
    int32_t y = MAX(first.y, second.y);
    int32_t right = MIN(first.x + first.width, second.x + second.width);
    int32_t bottom = MIN(first.y + first.height, second.y + second.height);
    return (Box){x, y, MAX(right - x, 0), MAX(bottom - y, 0)};
}

Box box_grown(Box box, int32_t x, int32_t y) {
    return (Box){box.x - x, box.y - y, box.width + 2 * x, box.height + 2 * y};
}

Box box_centered(Box outer, int32_t width, int32_t height) {
    return (Box){outer.x + (outer.width - width) / 2, outer.y + (outer.height - height) / 2, width,
                 height};
}

Box box_row(Box box, int32_t row) {
    return (Box){box.x, box.y + row, box.width, 1};
}

Box box_union(Box first, Box second) {
    int32_t x = MIN(first.x, second.x);
    int32_t y = MIN(first.y, second.y);
    return (Box){x, y, MAX(first.x + first.width, second.x + second.width) - x,
                 MAX(first.y + first.height, second.y + second.height) - y};
}
