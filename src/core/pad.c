#include "core/pad.h"

HOT uint8_t any_pad(const uint8_t *pads) {
    uint8_t buttons = 0;
    for (uint8_t left = MAX_SEATS; left > 0; left--) {
        buttons |= *pads++;
    }
    return buttons;
}
