// # Starting the program
//
// All that the program does apart from its screen and keys. A front end's `main` is:
//
//     Port *port = storage_port();              // then add its own options
//     command_read(&command, port, argc, argv);
//     if (!command_needs_screen(&command)) {
//         return launch_without_screen(&command, port);
//     }
//     launch_prepare(&command, port, bind);
//     ...take the screen over...
//     launch_begin(&command, port, say, quit);
//     ...run the shell, and give the screen back...
//     return launch_end(status);
#ifndef POSIX_LAUNCH_H
#define POSIX_LAUNCH_H

#include "posix/command.h"
#include "posix/settings_text.h"

// `simulate`, `scores` and the like. Returns the exit status.
int launch_without_screen(const Command *command, const Port *port);

// Loads the settings and whatever the command names, and exits if any of that is refused, while a
// message still stays on the screen.
void launch_prepare(const Command *command, const Port *port, BindKeys *bind);

// Opens the shell on what the command asks for. `say` shows a warning, and `quit` ends the loop.
void launch_begin(const Command *command, const Port *port, void (*say)(const char *text),
                  void (*quit)(void));

// Prints the warnings again, and returns the exit status: 1 in place of 0 if --record or a network
// call failed.
int launch_end(int status);

#endif
