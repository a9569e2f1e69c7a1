// A shell command as a child process, on pipes that never block. Neither it nor anything that it
// starts in its process group outlives this program, however this program ends.
#ifndef POSIX_BOTS_CHILD_H
#define POSIX_BOTS_CHILD_H

#include <stdbool.h>
#include <sys/types.h>

#include "base/writer.h"

enum { KEPT_ERROR_BYTES = 1 << 16 };

// A pipe that has ended is -1.
typedef struct {
    pid_t pid, watchdog; // 0 unless it has been started
    int input, output, errors, lifeline;
    uint32_t error_length;
    char errors_kept[2 * KEPT_ERROR_BYTES + 1];
} Child;

// Sets errno if it fails.
bool child_start(Child *child, const char *command);

// Waits up to `timeout` milliseconds for something to happen, and then passes on what it can: from
// the front of `unsent` to the child, and from the child to the end of `received`.
void child_exchange(Child *child, Slice *unsent, Writer *received, int timeout);

// The end of its standard error, up to KEPT_ERROR_BYTES, with a zero after it.
Slice child_errors(const Child *child);

// Ends its input, gives it a moment to exit, and kills its group. Returns its status as from
// `wait`.
int child_stop(Child *child);

#endif
