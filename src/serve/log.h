// The server's log: a line on standard error for each event. No secret or code may go into it.
#ifndef SERVE_LOG_H
#define SERVE_LOG_H

#include <stdint.h>

// As for printf, and for any thread. Whatever is not printable becomes '?', so a name can neither
// forge a line nor drive a terminal.
__attribute__((format(printf, 1, 2))) void log_event(const char *format, ...);

// For `Listener.note_refusal`. Strangers cannot fill the log: past a few a second, they are only
// counted.
void log_refusal(uint64_t source, uint8_t reason);
void log_stranger(uint64_t source, const char *cause); // the same, in other words

#endif
