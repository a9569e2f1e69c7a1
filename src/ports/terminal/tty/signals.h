// Signals only set flags and wake the loop, so they never find the screen or a file half written.
#ifndef PORTS_TERMINAL_TTY_SIGNALS_H
#define PORTS_TERMINAL_TTY_SIGNALS_H

#include <stdbool.h>

// Returns a descriptor that becomes readable when a signal comes, or -1 on failure.
int signals_catch(void);

// Acts as if the signal had come: for Ctrl+C and its like, which reach a raw terminal as keys.
void signals_note(int number);

// Whether SIGWINCH, SIGTSTP or SIGCONT has come since this was last asked.
bool signals_take(int number);

// The signal that has asked the program to end, or 0.
int signals_ending(void);

// Stops the whole job, as the terminal would for Ctrl+Z, and returns when it is continued.
void signals_stop_job(void);

#endif
