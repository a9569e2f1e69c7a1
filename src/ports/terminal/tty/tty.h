// The terminal as a device.
#ifndef PORTS_TERMINAL_TTY_TTY_H
#define PORTS_TERMINAL_TTY_TTY_H

#include <sys/param.h> // MIN and MAX

#include "ports/terminal/terminal.h"

// ## tty.c
//
// Taking the terminal over, finding out what it can do, and giving it back as it was.
// If the terminal cannot be used, returns false, and `why` names the cause.
bool tty_open(const RemoteTerminal *remote, char *why, size_t why_size);
void tty_close(void);

// After Ctrl+Z: gives the terminal back, stops the job, and takes the terminal again after `fg`.
// After a stop that could not be caught, `tty_resume` does the last part alone. A remote terminal
// has no shell of ours to go to, and stays taken.
void tty_suspend(void);
void tty_resume(void);

void tty_measure(void);

// Sleeps until the time, a key, a signal, or room for waiting output.
// Then take the keys and mouse events that came, until there is none.
void tty_wait(Time until);
bool tty_next_event(TtyEvent *event);

// Whether the terminal has caught up enough to be sent another picture.
bool tty_is_ready(void);

// What is output between these two is one picture.
void tty_begin_picture(void);
void tty_end_picture(void);

void tty_track_mouse(MouseMode mode);

// Asks the terminal to put text on the clipboard. Not all of them will.
void tty_copy(const char *text);

// Signals only set flags and wake the loop, so they never find the screen or a file half written.
// Ctrl+C and its like reach a raw terminal as keys, and are noted in the same way.
void signals_note(int number);

// Whether SIGWINCH, SIGTSTP or SIGCONT has come since this was last asked.
bool signals_take(int number);

// ## output.c
//
// Bytes wait in a queue, so writing never blocks the game.
void output_text(const char *text);
void output_discard(void);
uint32_t output_pending(void);

// Writes as much as the terminal takes at once. Returns false if the terminal is gone.
bool output_flush(void);

// A type that the database lacks, as often happens over ssh, is taken for xterm-256color.
// Returns false for a terminal that cannot move its cursor.
bool terminfo_open(const char *type);

// These take a capability's short name, as in `man terminfo`. One that is absent sends nothing.
bool terminfo_has(const char *name);
bool terminfo_flag(const char *name);
int32_t terminfo_number(const char *name);
void terminfo_send(const char *name);

// Moves the cursor by the shortest sequence. `from.x` is negative if its place is unknown.
void terminfo_move(Position from, Position to);

// ## grid.c
//
// The window as a grid of characters. Each picture is drawn whole into it, and only what differs
// from the last one is sent to the terminal.
Box grid_window(void);

// Starts a blank picture of the window's size.
void grid_begin(Color background);

// Whatever falls outside the window is left out.
void grid_put(int32_t x, int32_t y, uint32_t character, Style style);
void grid_fill(Box box, uint32_t character, Style style);
void grid_widen(int32_t x, int32_t y); // the character there takes the next column too
Glyph grid_get(int32_t x, int32_t y);

void grid_present(void);

// The terminal's contents are unknown: the next picture is sent whole.
void grid_invalidate(void);

#define CLAMP(value, low, high) MAX(low, MIN(value, high))

bool box_contains(Box box, int32_t x, int32_t y);
Box box_intersection(Box first, Box second);
Box box_union(Box first, Box second);
Box box_grown(Box box, int32_t x, int32_t y); // on every side; negative numbers shrink it
Box box_centered(Box outer, int32_t width, int32_t height);
Box box_row(Box box, int32_t row);

#endif
