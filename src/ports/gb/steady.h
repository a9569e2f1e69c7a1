// `shell_frame`, with a short cut. In most frames of play no button changes and nothing happens but
// a step, and finding that out anew would take a Game Boy longer than the step does. The
// cartridge's tests compare every frame with that of a match that takes the long way.
#ifndef PORTS_GB_STEADY_H
#define PORTS_GB_STEADY_H

#include "core/pad.h"

void steady_frame(const Input *input);

// The next frame takes the long way, as it must when a button has changed.
void steady_end(void);

#endif
