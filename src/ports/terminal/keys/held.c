#include "ports/terminal/keys/held.h"

#include "core/pad.h"

// A tap moves a paddle about half its length. A repeat only has to last until the next repeat, so
// the paddle stops soon after the key is let go. A and B last until their first repeat.
enum { TAP_FRAMES = 5, REPEAT_FRAMES = 4, BUTTON_FRAMES = 16 };

// A held key is silent for about half a second before it repeats, and looks like a tap until then.
// Stopping would lose the ball, and going on would overshoot. So through that gap the paddle glides
// on in the key's direction, but only while the ball is further that way.
enum { GLIDE_FRAMES = 36 };

void held_press(Held *held, uint8_t button, HoldStyle style) {
    bool is_repeat = held->buttons & button;
    if (style == HOLD_UNTIL_RELEASE) {
        held->buttons |= button;
    } else if (button & PAD_ARROWS) {
        held->buttons = (uint8_t)((held->buttons & ~PAD_ARROWS) | button);
        held->glide = button;
        held->glide_frames = style == HOLD_BRIEFLY && !is_repeat ? GLIDE_FRAMES : 0;
        held->arrow_frames = style == HOLD_UNTIL_NEXT ? 0 : is_repeat ? REPEAT_FRAMES : TAP_FRAMES;
    } else {
        held->buttons |= button;
        held->other_frames = is_repeat ? 2 * REPEAT_FRAMES : BUTTON_FRAMES;
    }
}

void held_release(Held *held, uint8_t button) {
    held->buttons &= (uint8_t)~button;
}

uint8_t held_next_frame(Held *held, uint8_t to_target) {
    uint8_t buttons = held->buttons;
    if (held->glide_frames > 0) {
        held->glide_frames--;
        buttons |= held->glide & to_target;
    }
    if (held->arrow_frames > 0 && --held->arrow_frames == 0) {
        held_release(held, PAD_ARROWS);
    }
    if (held->other_frames > 0 && --held->other_frames == 0) {
        held_release(held, PAD_A | PAD_B);
    }
    return buttons;
}
