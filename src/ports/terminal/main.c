// The program. It joins the command line and the files to the screen and the keys.
#include <stdio.h>
#include <stdlib.h>

#include "ports/terminal/draw/draw.h"
#include "ports/terminal/input/input.h"
#include "ports/terminal/loop.h"
#include "posix/launch.h"
#include "posix/messages.h"

int main(int argc, char **argv) {
    Port *port = terminal_port();
    Command command;
    command_read(&command, port, argc, argv);
    if (!command_needs_screen(&command)) {
        return launch_without_screen(&command, port);
    }

    launch_prepare(&command, port, bindings_set);
    char why[MESSAGE_CAPACITY];
    if (!tty_open(NULL, why, sizeof why)) {
        fatal(EXIT_FAILURE, "%s", why);
    }
    launch_begin(&command, port, screen_say, terminal_quit);
    Text shared;
    int status = terminal_run(&shared);
    if (shared.length > 0) {
        puts(shared.chars);
    }
    return launch_end(status);
}
