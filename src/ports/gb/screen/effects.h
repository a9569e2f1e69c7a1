// What the cartridge adds to a game with spare objects: the countdown, the player's mark, sparks,
// and the ball's trail.
#ifndef PORTS_GB_SCREEN_EFFECTS_H
#define PORTS_GB_SCREEN_EFFECTS_H

#include <stdbool.h>

void effects_open(void);

// Moves a message's panel to where it covers no head, ball or crash.
void effects_place_message(void);

// Shows or hides the countdown's digit. In a new layout it finds a place afresh, and the player's
// piece is marked for as long as it lasts.
void effects_show_count(bool is_new_layout);

// Once a frame, unless the look is plain.
void effects_frame(void);

// Once a frame, for sparks over a title's picture.
void effects_twinkle(void);

#endif
