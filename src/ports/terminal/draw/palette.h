// The colours, for a dark or a light terminal with any number of them. Text has a contrast of at
// least 4.5:1 with its ground, and a piece 3:1.
#ifndef PORTS_TERMINAL_DRAW_PALETTE_H
#define PORTS_TERMINAL_DRAW_PALETTE_H

#include "ports/terminal/tty/grid.h"

// From HUE_GREEN on, each hue is followed by a shade of itself, which is for pieces only.
typedef uint8_t Hue;
enum {
    HUE_GROUND,
    HUE_LAWN, // the ground of a field or a court, and its other colour where it is chequered
    HUE_CHEQUER,
    HUE_BAR, // under a menu's cursor
    HUE_FRAME,
    HUE_WALL,
    HUE_DIM,
    HUE_TEXT,
    HUE_GREEN,
    HUE_CYAN = HUE_GREEN + 2,
    HUE_CORAL = HUE_CYAN + 2,
    HUE_VIOLET = HUE_CORAL + 2,
    HUE_YELLOW = HUE_VIOLET + 2,
    HUE_RED = HUE_YELLOW + 2,
    HUES = HUE_RED + 2
};
#define SHADE_OF(hue) ((Hue)((hue) >= HUE_GREEN ? (hue) | 1 : (hue)))
#define IS_GROUND(hue) ((hue) <= HUE_CHEQUER)

bool palette_has_color(void);
bool palette_is_light(void);
Color palette_color(Hue hue);
Style palette_style(Hue foreground, Hue background);

// The ground's colour on a hue, which stands out even without colour.
Style palette_inverse(Hue hue);

// The closest that the terminal has to 0xRRGGBB.
Color palette_nearest(uint32_t rgb);

// A player's colour in the game on view: that of their sprite, or of their body in a field.
Hue palette_seat(uint8_t seat);
Hue palette_role(uint8_t role);

#endif
