// The terminal's own options: its rows in the menu, its flags and its settings.
#ifndef PORTS_TERMINAL_OPTIONS_H
#define PORTS_TERMINAL_OPTIONS_H

#include "core/game.h"

typedef enum {
    TERMINAL_ASCII,
    TERMINAL_DEBUG,
    TERMINAL_PADDLE_KEYS,
    TERMINAL_MOUSE,
    TERMINAL_LAYOUT,
    TERMINAL_THEME,
    TERMINAL_OPTIONS
} TerminalOption;

enum { THEME_AUTO, THEME_DARK, THEME_LIGHT };
enum { PADDLE_KEYS_TAP, PADDLE_KEYS_LATCH, PADDLE_KEYS_GLIDE };
enum {
    LAYOUT_QWERTY,
    LAYOUT_AZERTY,
    LAYOUT_QWERTZ,
    LAYOUT_DVORAK,
    LAYOUT_COLEMAK,
    LAYOUT_CYRILLIC,
    LAYOUTS
};

extern const Option terminal_options[TERMINAL_OPTIONS];

uint16_t option_value(TerminalOption option);

#endif
