// The terminal program: it joins the command line and the files to the screen and the keys.
#include <stdlib.h>

#include "host/launch.h"
#include "host/messages.h"
#include "host/storage.h"
#include "ports/terminal/bindings.h"
#include "ports/terminal/online.h"
#include "ports/terminal/options.h"
#include "ports/terminal/terminal.h"

int main(int argc, char **argv) {
    Port *port = storage_port();
    port->options = terminal_options;
    port->option_count = TERMINAL_OPTIONS;
    Command command;
    command_read(&command, port, argc, argv);
    if (!command_needs_screen(&command)) {
        return launch_without_screen(&command, port);
    }

    const Setup *setup = launch_prepare(&command, port, bindings_set);
    bool is_online = command.verb == VERB_HOST || command.verb == VERB_JOIN;
    if (is_online) {
        online_prepare(&command, setup);
    }
    char why[MESSAGE_CAPACITY];
    if (!terminal_open(why, sizeof why)) {
        fatal(EXIT_FAILURE, "%s", why);
    }
    launch_begin(&command, port, terminal_say);
    if (is_online) {
        online_begin();
    }
    int status = terminal_run();
    return launch_end(is_online && !online_end() ? EXIT_FAILURE : status);
}
