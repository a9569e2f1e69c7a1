// The terminal program: it joins the command line and the files to the screen and the keys.
#include <stdlib.h>

#include "ports/terminal/keys/bindings.h"
#include "ports/terminal/options.h"
#include "ports/terminal/screen.h"
#include "ports/terminal/terminal.h"
#include "ports/terminal/tty/tty.h"
#include "posix/launch.h"
#include "posix/messages.h"
#include "posix/storage.h"

int main(int argc, char **argv) {
    Port *port = storage_port();
    port->options = terminal_options;
    port->option_count = COUNT_WITHIN(terminal_options, MAX_PORT_OPTIONS);
    Command command;
    command_read(&command, port, argc, argv);
    if (!command_needs_screen(&command)) {
        return launch_without_screen(&command, port);
    }

    launch_prepare(&command, port, bindings_set);
    char why[MESSAGE_CAPACITY];
    if (!tty_open(why, sizeof why)) {
        fatal(EXIT_FAILURE, "%s", why);
    }
    launch_begin(&command, port, screen_say, terminal_quit);
    return launch_end(terminal_run());
}
