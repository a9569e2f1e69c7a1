// The title tune and the effects, on the two square channels and the noise channel.
#ifndef PORTS_GB_SOUND_H
#define PORTS_GB_SOUND_H

#include "shell/shell.h"

// The cartridge's one option, in `shell.settings.port`.
enum { OPTION_SOUND };

// Starts or stops what the view asks for.
void sound_follow_view(void);

// Moves on by a frame, while something is playing.
extern bool sound_is_playing;
void sound_frame(void);

// Once a frame: whichever of those is called for.
static inline void sound_update(void) {
    if (shell.view.changed & (CHANGED_EVENTS | CHANGED_LINES)) {
        sound_follow_view();
    } else if (sound_is_playing) {
        sound_frame();
    }
}

#endif
