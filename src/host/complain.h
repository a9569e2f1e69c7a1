// The former names of what host/messages.h declares, for the files that still use them.
#include "host/messages.h"
#define give_up fatal
#define warn warning
