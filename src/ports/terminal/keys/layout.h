// Keyboard layouts. The default keys go by their place, so that WASD is the same four keys
// everywhere. A place is named by the character that it has on a US keyboard.
#ifndef PORTS_TERMINAL_KEYS_LAYOUT_H
#define PORTS_TERMINAL_KEYS_LAYOUT_H

#include "ports/terminal/tty/decoder.h"

Key key_lower_case(Key key);

// The kitty protocol tells a key's place. Without it, the layout in the options does.
Key layout_place_of(TtyEvent event);

// The character on the key in a place.
Key layout_key_at(Key place);

#endif
