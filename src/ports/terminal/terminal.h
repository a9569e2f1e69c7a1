// The terminal's loop. It needs `tty_open` and `shell_open` to have been called.
#ifndef PORTS_TERMINAL_TERMINAL_H
#define PORTS_TERMINAL_TERMINAL_H

// Runs the opened shell until the player quits, a signal comes or the terminal goes away. Then it
// calls `shell_close`, puts the terminal back as it was, and returns the exit status.
int terminal_run(void);

// Ends `terminal_run` after this frame.
void terminal_quit(void);

#endif
