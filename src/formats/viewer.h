// Plays a replay on the shell's screen. Start or A pauses; Up and Down set the speed; Left and
// Right seek, by five seconds while it plays and by one step while it is paused.
#ifndef FORMATS_VIEWER_H
#define FORMATS_VIEWER_H

#include "formats/replay.h"

// The replay must last until the viewer is left.
void viewer_open(const Replay *replay);
bool viewer_is_open(void);

// Like "Replay: step 120 of 5400, speed 2x".
void viewer_write_status(Writer *writer);

#endif
