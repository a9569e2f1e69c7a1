// All that is taken from what a visitor's ssh says about its terminal. It starts as zeros.
#ifndef SERVE_SSH_ENVIRONMENT_H
#define SERVE_SSH_ENVIRONMENT_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/ioctl.h>

// A larger window is played in its top left corner.
enum { MAX_VISITOR_COLUMNS = 400, MAX_VISITOR_ROWS = 150 };

typedef struct {
    char type[41]; // empty until there is a terminal
    struct winsize size;
    uint8_t locale_rank; // of the variable that has decided the next
    bool lacks_unicode;
} Environment;

// What could not be a name in the terminfo database is taken for xterm-256color.
void environment_set_type(Environment *environment, const char *type);
void environment_set_size(Environment *environment, int columns, int rows);

// Returns false for all but the locale's variables. Those only say whether it has UTF-8, which is
// assumed if there are none: the server need not have the visitor's locale.
bool environment_set(Environment *environment, const char *name, const char *value);

// Makes it this process's.
void environment_apply(const Environment *environment);

#endif
