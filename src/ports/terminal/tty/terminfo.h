// The control sequences of the user's type of terminal, from ncurses' terminfo database. They go
// to the output queue. The rest of curses is not used, because its writes block.
#ifndef PORTS_TERMINAL_TTY_TERMINFO_H
#define PORTS_TERMINAL_TTY_TERMINFO_H

#include <stdbool.h>
#include <stdint.h>

// A type that the database lacks, as often happens over ssh, is taken for xterm-256color.
// Returns false for a terminal that cannot move its cursor.
bool terminfo_open(const char *type);

// These take a capability's short name, as in `man terminfo`. One that is absent sends nothing.
bool terminfo_has(const char *name);
bool terminfo_flag(const char *name);
int32_t terminfo_number(const char *name);
void terminfo_send(const char *name);
void terminfo_send_with(const char *name, int32_t number);

typedef struct {
    int32_t x, y;
} Position;

// Moves the cursor by the shortest sequence. `from.x` is negative if its place is unknown.
void terminfo_move(Position from, Position to);

#endif
