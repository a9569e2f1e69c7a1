#include "shell/leftovers.h"

// A keyboard waits up to two thirds of a second before it repeats a key, and then repeats it faster
// than anyone taps.
enum { FIRST_REPEAT_FRAMES = 40, NEXT_REPEAT_FRAMES = 8 };

static uint8_t left_buttons, frames_left;
static char left_character;

static void count_down(void) {
    if (frames_left > 0 && --frames_left == 0) {
        left_buttons = 0;
        left_character = 0;
    }
}

void leftovers_note(uint8_t buttons, char typed) {
    count_down();
    if (buttons != 0 || typed != 0) {
        left_buttons |= buttons;
        left_character = typed != 0 ? typed : left_character;
        frames_left = FIRST_REPEAT_FRAMES;
    }
}

void leftovers_remove(uint8_t *pressed, char *typed) {
    count_down();
    if ((*pressed & left_buttons) || (*typed != 0 && *typed == left_character)) {
        *pressed = 0;
        *typed = 0;
        frames_left = NEXT_REPEAT_FRAMES;
    }
}

bool leftovers_remain(void) {
    return frames_left > 0;
}
