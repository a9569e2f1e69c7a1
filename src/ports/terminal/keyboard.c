#include "ports/terminal/keyboard.h"

#include "ports/terminal/options.h"
#include "ports/terminal/tty.h"
#include "shell/shell.h"

// A driven game has no brains, and only one of its players is at this keyboard.
uint8_t keyboard_people(void) {
    const Play *play = shell_game();
    if (play == NULL || shell_view.line_count > 0) {
        return 0;
    }
    return (play->brains != NULL && play->setup.players[0] == PLAYER_HUMAN &&
            play->setup.players[1] == PLAYER_HUMAN)
               ? 2
               : 1;
}

// Without releases a second key stops the first one's repeat, so two players must latch.
bool keyboard_latches(void) {
    return !tty_features.has_releases &&
           (keyboard_people() > 1 || option_value(TERMINAL_PADDLE_KEYS) == PADDLE_KEYS_LATCH);
}
