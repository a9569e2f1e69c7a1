// A view's sprites, as the Game Boy's objects of 8x16 pixels.
#ifndef PORTS_GB_SCREEN_SPRITES_H
#define PORTS_GB_SCREEN_SPRITES_H

#include "ports/gb/screen/panel.h"

// The sprites take the first objects, and so stand in front. The effects have the others, and the
// first tiles: a bitmap leaves only those.
enum { SPRITE_OBJECTS = 20, EFFECT_TILES = 24 };
#define OBJECT_TILE(number) (AT(0x8000) + (uint16_t)(number)*TILE_BYTES)

// Loads the scene's shapes, and hides every object.
void sprites_open(void);

// Notices a sprite with a new shape, or one that has come, gone or got under the panel. The second
// is for a panel that has changed.
void sprites_follow_view(void);
void sprites_follow_panel(void);

// Whether a sprite comes within `margin` pixels of a box, from above or below.
bool sprite_touches(uint8_t index, const Box *box, uint8_t margin);

// Has a sprite flash, or look as usual again.
void sprite_set_flash(uint8_t index, bool is_on);

#endif
