// The server's log: a line on standard output for each event. No secret or code may go into it.
#ifndef SERVE_LOG_H
#define SERVE_LOG_H

// As for printf, and for any thread. Whatever is not printable becomes '?', so a name can neither
// forge a line nor drive a terminal.
__attribute__((format(printf, 1, 2))) void log_event(const char *format, ...);

#endif
