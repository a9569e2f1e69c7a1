// The shell's storage hooks, over the user's files.
#ifndef HOST_STORAGE_H
#define HOST_STORAGE_H

#include "shell/shell.h"

// A port with every hook filled in. The front end adds its own options.
Port *storage_port(void);

#endif
