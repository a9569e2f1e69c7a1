#include "ports/terminal/draw/targets.h"

#include "base/capacity.h"

static struct {
    Box box;
    Target target;
} targets[4 * MAX_LINES];
static uint32_t count;

void targets_clear(void) {
    count = 0;
}

void targets_add(Box box, TargetKind kind, uint8_t index) {
    if (count < COUNT_OF(targets)) {
        targets[count].box = box;
        targets[count++].target = (Target){kind, index};
    }
}

Target targets_at(int32_t x, int32_t y) {
    for (uint32_t i = count; i > 0; i--) {
        if (box_contains(targets[i - 1].box, x, y)) {
            return targets[i - 1].target;
        }
    }
    return (Target){TARGET_NONE, 0};
}
