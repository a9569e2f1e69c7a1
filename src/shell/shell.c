// # The shell
//
// The shell is always on one screen. Each frame it hands the input to that screen and returns; it
// never waits, so it runs as well from a Game Boy's VBlank as from a browser's animation frame.
//
// `screen.h` says what a screen is, and each is a file under `screens/`. `selection.h` holds what
// the menus have chosen, `match_view.h` shows a match, and `outcome.h` saves what it leaves behind.
#include "shell/shell.h"

#include "shell/screen.h"
#include "shell/screens/screens.h"
#include "shell/selection.h"

void shell_open(const Port *port) {
    screen_leave();
    shell.port = port;
    selection.seed_is_fixed = false;
    select_game(games[0]);
    if (games[1] != NULL) {
        home_open();
    } else {
        title_open();
    }
    shell.view.changed = shell.changes;
    shell.changes = 0;
}

HOT void shell_frame(const Input *input) {
    shell.view.changed = 0;
    shell.view.cell_count = 0;
    screen_frame(input);
    if (shell.changes != 0) {
        shell.view.changed |= shell.changes;
        shell.changes = 0;
    }
}

void shell_close(void) {
    title_open();
}
