// Which buttons of a pad are down. Most terminals report no releases, so for them it is a guess,
// made from the presses and their repeats.
#ifndef PORTS_TERMINAL_KEYS_HELD_H
#define PORTS_TERMINAL_KEYS_HELD_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    HOLD_UNTIL_RELEASE,
    HOLD_BRIEFLY,
    HOLD_UNTIL_NEXT, // a latch
} HoldStyle;

// Starts as zeros.
typedef struct {
    uint8_t buttons;
    uint8_t glide, glide_frames;        // an arrow that may yet turn out to be held
    uint8_t arrow_frames, other_frames; // until the arrow, and A or B, are let go; 0 for never
} Held;

void held_press(Held *held, uint8_t button, HoldStyle style);
void held_release(Held *held, uint8_t button);

// The buttons for this frame. `to_target` has the arrows that lead towards the ball.
uint8_t held_next_frame(Held *held, uint8_t to_target);

#endif
