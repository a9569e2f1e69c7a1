// The title tune and the effects, on the two square channels and the noise channel.
#ifndef PORTS_GB_SOUND_H
#define PORTS_GB_SOUND_H

#include <stdbool.h>

// The cartridge's one option, in `shell.settings.port`.
enum { OPTION_SOUND };

// Starts or stops what the view asks for.
void sound_follow_view(void);

// Once a frame, while something is playing.
extern bool sound_is_playing;
void sound_frame(void);

#endif
