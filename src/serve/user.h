// `--user`: whom a server that was started as root becomes. These exit if they fail.
#ifndef SERVE_USER_H
#define SERVE_USER_H

#include "posix/command.h"

// Looks the user up, and from now on takes their home for its own.
void user_choose(const Command *command);

bool user_stays_root(void);

// Gives up root's rights for good. A folder of `--data` that is new or empty first becomes theirs.
void user_become(void);

#endif
