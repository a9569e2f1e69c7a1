// The cartridge's screen: scenery, letters over that, and objects over both.
#ifndef PORTS_GB_SCREEN_SCREEN_H
#define PORTS_GB_SCREEN_SCREEN_H

#include <stdbool.h>

// Draws what the view says has changed. A new scene fades in, which takes some frames. Sprites that
// merely move need no call.
void screen_draw(void);

// Whether it needs calling even so: something is animated, or waits for a frame with time to spare.
extern bool screen_has_work;

#endif
