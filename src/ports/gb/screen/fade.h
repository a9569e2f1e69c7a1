// Fades between scenes. At each step every shade takes the place of the one below it, until all are
// the ground. That serves four greys and colours alike.
#ifndef PORTS_GB_SCREEN_FADE_H
#define PORTS_GB_SCREEN_FADE_H

void fade_out(void);

// Into the palettes of the view's scene.
void fade_in(void);

#endif
