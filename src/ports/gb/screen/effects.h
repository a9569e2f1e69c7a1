// What the cartridge adds to a game with spare objects: the countdown, the player's mark, sparks,
// and the ball's trail.
#ifndef PORTS_GB_SCREEN_EFFECTS_H
#define PORTS_GB_SCREEN_EFFECTS_H

void effects_open(void);

// Moves a message's panel to where it covers no head, ball or crash.
void effects_place_message(void);

// Shows or hides the countdown's digit, and with it the mark.
void effects_show_count(void);

// Once a frame, unless the look is plain.
void effects_frame(void);

#endif
