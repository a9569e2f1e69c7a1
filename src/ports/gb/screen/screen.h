// The cartridge's screen: scenery, letters over that, and objects over both.
#ifndef PORTS_GB_SCREEN_SCREEN_H
#define PORTS_GB_SCREEN_SCREEN_H

#include "shell/shell.h"

// Draws what the view says has changed. A new scene fades in, which takes some frames.
void screen_draw(void);

// Something is animated, or waits for a frame with time to spare.
extern bool screen_has_work;

// Once a frame. Most frames of Pong change nothing but sprites, and the VBlank interrupt moves
// those by itself.
static inline void screen_update(void) {
    if (screen_has_work || (shell.view.changed & ~(CHANGED_SPRITES | CHANGED_EVENTS))) {
        screen_draw();
    }
}

#endif
