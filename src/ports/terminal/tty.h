// Taking the terminal over and giving it back, and reading its bytes.
#ifndef PORTS_TERMINAL_TTY_H
#define PORTS_TERMINAL_TTY_H

#include "ports/terminal/decoder.h"

// Nanoseconds, on a clock that only goes forward.
typedef int64_t Time;
#define NEVER INT64_MAX
Time time_now(void);

// Sleeps until the time, a key or a signal; or until the terminal takes output again, if asked.
void tty_wait(Time until, bool for_room);

// Hands the keys that have come to the controls, and acts on signals. Returns true if the program
// has just come back from being stopped.
bool tty_attend(void);

// What ended the game: 0 if nothing has, or a signal's number. A closed terminal counts as SIGHUP.
int tty_ending_signal(void);

bool tty_has_room(void);
bool tty_reports_releases(void);
bool tty_has_unicode(void);

// Sends what curses has been given as one picture.
void tty_present(void);

void tty_close(void);

#endif
