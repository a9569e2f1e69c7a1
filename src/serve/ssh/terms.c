#include "serve/ssh/terms.h"

// A class may be behind one address. Logging in includes ssh's questions, and a passphrase.
const VisitLimits visit_limits = {.visitors = 256,
                                  .from_one_address = 40,
                                  .login_time = 60 * SECOND,
                                  .hurried_login_time = 10 * SECOND,
                                  .idle_time = 1800 * SECOND,
                                  .quiet_time = 2 * SECOND,
                                  .stall_time = 5 * SECOND,
                                  .drop_time = 300 * SECOND,
                                  .folder_bytes = 8 << 20,
                                  .spare_disk_bytes = 128 << 20};

const VisitWords visit_words[VISIT_EVENTS] = {
    [VISIT_CAME_WITH_KEY] = {"came in with a key", NULL},
    [VISIT_CAME_AS_GUEST] = {"came in as a guest", NULL},
    [VISIT_ASKED_TO_FORWARD] = {"asked in vain for forwarding", NULL},
    [VISIT_LEFT] = {"left", NULL},
    [VISIT_DROPPED] = {"lost the connection", NULL},
    [VISIT_TURNED_AWAY] = {"was turned away", "the server has not let you in"},
    [VISIT_ASKED_FOR_COMMAND] = {"asked for a command",
                                 "this server only plays games: it runs no command, and has no "
                                 "files to copy"},
    [VISIT_HAS_NO_TERMINAL] = {"had no terminal",
                               "playing needs a terminal: run ssh in one, and without -T"},
    [VISIT_TOO_SLOW] = {"took too long to log in", "logging in took too long"},
    [VISIT_IDLE] = {"was idle for too long", "you have been idle for too long"},
    [VISIT_FLOODED] = {"sent too much", "your terminal has sent too much"},
    [VISIT_ERASED] = {"was removed", "whoever runs the server has removed this player"},
    [VISIT_SERVER_STOPPED] = {"was told that the server is stopping", "the server has stopped"},
};
