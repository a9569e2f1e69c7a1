// An empty home for each test, and commands run in it.
#ifndef TESTS_SUPPORT_SANDBOX_H
#define TESTS_SUPPORT_SANDBOX_H

#include <sys/types.h>

#include "support/testing.h"

#define SETTINGS ".config/twobit/settings.ini"
#define DATA ".local/share/twobit/"

// A test in a new home. Commands start there, with $ROOT for the checkout and a sanitized twobit on
// the path.
int sandbox_open(void **fixture);
int sandbox_close(void **fixture);
#define IN_SANDBOX(test) cmocka_unit_test_setup_teardown(test, sandbox_open, sandbox_close)

// The path of a file in the home, until the fourth call after this one.
const char *at_home(const char *name);
void put_file(const char *name, const char *text);

// Like fork, but never fails. The child cannot outlive the test, or go on to run other tests.
pid_t start_child(void);
double process_cpu_seconds(pid_t pid);

typedef struct {
    int status;
    char out[1 << 16], err[1 << 12];
} Run;

// A shell command, as for printf. The result holds until the next call.
__attribute__((format(printf, 1, 2))) const Run *run(const char *format, ...);

// The command must fail with one line that has these words, and print nothing else.
void assert_refused(const char *command, const char *words);

#endif
