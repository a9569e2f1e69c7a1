// The colours of the inks, chosen to stand out from a dark and from a light background.
#ifndef PORTS_TERMINAL_INK_H
#define PORTS_TERMINAL_INK_H

#include "core/art.h"

enum { INKS = INK_BONUS + 1 };

void ink_start(void);
bool ink_has_color(void);

// The terminal's own text colour, which a character's background cannot have.
bool ink_is_plain(uint8_t ink);

// Sets the inks of what is drawn next.
void ink_use(uint8_t ink, uint8_t background);

#endif
