#include "ports/terminal/options.h"

#include "shell/shell.h"

static const char *const paddle_key_words[] = {"tap", "latch"};
static const char *const layout_words[LAYOUTS] = {"qwerty", "azerty",  "qwertz",
                                                  "dvorak", "colemak", "cyrillic"};

const Option terminal_options[TERMINAL_OPTIONS] = {
    [TERMINAL_ASCII] = {"ascii", "ASCII only", 0, 1, 0, switch_words},
    [TERMINAL_DEBUG] = {"debug", "Show ages", 0, 1, 0, switch_words},
    [TERMINAL_PADDLE_KEYS] = {"paddle-keys", "Paddle keys", 0, 1, PADDLE_KEYS_TAP,
                              paddle_key_words},
    [TERMINAL_MOUSE] = {"mouse", "Mouse", 0, 1, 0, switch_words},
    [TERMINAL_LAYOUT] = {"layout", "Layout", 0, LAYOUTS - 1, LAYOUT_QWERTY, layout_words},
};

uint16_t option_value(TerminalOption option) {
    return shell_settings.port[option];
}
