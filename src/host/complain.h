// Messages for standard error: one line each, in which users' text cannot drive the terminal.
#ifndef HOST_COMPLAIN_H
#define HOST_COMPLAIN_H

#include "formats/reader.h"

enum { EXIT_USAGE = 2, MESSAGE_CAPACITY = 1024 };

// The formats are printf's.
__attribute__((format(printf, 2, 3))) _Noreturn void give_up(int status, const char *format, ...);

// "FILE:LINE: cause", until the next call.
const char *describe_fault(const char *path, const Fault *fault);

// For something that goes wrong under the game's screen. Ordinarily a warning is printed; while
// `show` is set it goes there instead, and is repeated on standard error when that is unset again.
__attribute__((format(printf, 1, 2))) void warn(const char *format, ...);
void divert_warnings(void (*show)(const char *text));

#endif
