// Errors and warnings: one line each, in which users' text cannot drive the terminal.
#ifndef POSIX_MESSAGES_H
#define POSIX_MESSAGES_H

#include <stdio.h>

#include "base/reader.h"

enum { EXIT_USAGE = 2, MESSAGE_CAPACITY = 1024 };

// Prints the message on standard error, and exits. The formats here are printf's.
__attribute__((format(printf, 2, 3))) _Noreturn void fatal(int status, const char *format, ...);

// For something that goes wrong while the program carries on.
__attribute__((format(printf, 1, 2))) void warning(const char *format, ...);

// A full-screen program would wipe out what was printed. So from `warnings_hold` on, warnings are
// kept back, and `warnings_release` prints them. In between, `warnings_show` puts them on screen.
void warnings_hold(void);
void warnings_show(void (*show)(const char *text));
void warnings_release(void);

// "FILE:LINE: cause", until the next call.
const char *describe_error(const char *path, const ParseError *error);

// The start of a user's text, short enough to quote, until the next call.
const char *excerpt(const char *text);

// A progress bar on standard error, if that is a terminal.
void progress_show(uint32_t games_done, uint32_t game_count);
void progress_hide(void);

// A user's text as a field of CSV. What a spreadsheet would take for a formula gets an apostrophe.
void print_csv_text(FILE *file, const char *text);

// Exits with status 1 if anything written to standard output has failed to arrive.
void flush_output(void);

#endif
