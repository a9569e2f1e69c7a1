// The terminal's screen, keys and clock. What is played on it, and what is stored, is for main.c.
#ifndef PORTS_TERMINAL_TERMINAL_H
#define PORTS_TERMINAL_TERMINAL_H

#include <stdbool.h>
#include <stddef.h>

// Takes the terminal over. If it cannot, it returns false, and `why` names the cause.
bool terminal_open(char *why, size_t why_size);

// Runs the opened shell until the player quits, a signal comes or the terminal goes away. Then it
// calls `shell_close`, puts the terminal back as it was, and returns the exit status.
int terminal_run(void);

// Has `service` called before each frame, 59.73 times a second even while the shell is idle, as a
// network needs. NULL stops it.
void terminal_tend(void (*service)(void));

// Ends `terminal_run` after this frame.
void terminal_quit(void);

// Shows one line, such as a warning or a round trip, on every screen until the next call. Users'
// text is safe in it. NULL takes it away.
void terminal_say(const char *text);

// Shows lines of any width under the shell's notice, for as long as that is open.
void terminal_explain(const char *text);

#endif
