#include "ports/terminal/terminal.h"

#include "shell/shell.h"

TerminalState terminal;

static const char *const paddle_key_words[] = {"tap", "latch", "glide"};
static const char *const theme_words[] = {"auto", "dark", "light"};
static const char *const layout_words[LAYOUTS] = {"qwerty", "azerty",  "qwertz",
                                                  "dvorak", "colemak", "cyrillic"};

const Option terminal_options[TERMINAL_OPTIONS] = {
    [TERMINAL_ASCII] = {"ascii", "ASCII only", 0, 1, 0, switch_words, NULL},
    [TERMINAL_DEBUG] = {"debug", "Show ages", 0, 1, 0, switch_words, NULL},
    [TERMINAL_PADDLE_KEYS] = {"paddle-keys", "Paddle keys", 0, PADDLE_KEYS_GLIDE, PADDLE_KEYS_GLIDE,
                              paddle_key_words, NULL},
    [TERMINAL_MOUSE] = {"mouse", "Follow mouse", 0, 1, 0, switch_words, NULL},
    [TERMINAL_LAYOUT] = {"layout", "Keyboard", 0, LAYOUTS - 1, LAYOUT_QWERTY, layout_words, NULL},
    [TERMINAL_THEME] = {"theme", "Theme", 0, THEME_LIGHT, THEME_AUTO, theme_words, NULL},
    [TERMINAL_GHOST] = {"ghost", "Ghost to beat", 0, 1, 1, switch_words, NULL},
};

// Ages are for debugging, and have only their flag.
bool terminal_offers_option(uint8_t option, const Mode *mode) {
    bool is_for_paddles = option == TERMINAL_PADDLE_KEYS || option == TERMINAL_MOUSE;
    return option != TERMINAL_DEBUG && (!is_for_paddles || mode->control == CONTROL_HOLD);
}

uint16_t option_value(TerminalOption option) {
    return shell.settings.port[option];
}
