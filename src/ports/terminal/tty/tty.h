// Taking the terminal over, finding out what it can do, and giving it back as it was.
#ifndef PORTS_TERMINAL_TTY_TTY_H
#define PORTS_TERMINAL_TTY_TTY_H

#include "ports/terminal/tty/decoder.h"
#include "posix/clock.h"

// The last four come from the terminal's replies, which the first picture does not wait for.
typedef struct {
    int32_t width, height;
    int32_t colors; // 0, 8, 256, or more for direct colour
    bool has_unicode;
    bool has_small_font;  // a console's: it has half blocks, but no eighths or quadrants
    bool has_wide_blocks; // it draws characters of ambiguous width in two columns
    bool has_releases;
    bool has_sync;
    bool is_light;
    uint32_t replies; // how many have set any of these
} TtyFeatures;

extern TtyFeatures tty_features;

// If the terminal cannot be used, returns false, and `why` names the cause.
bool tty_open(char *why, size_t why_size);
void tty_close(void);

// After Ctrl+Z: gives the terminal back, stops the job, and takes the terminal again after `fg`.
// After a stop that could not be caught, `tty_resume` does the last part alone.
void tty_suspend(void);
void tty_resume(void);

void tty_measure(void);

// Sleeps until the time, a key, a signal, or room for waiting output.
// Then `tty_read` hands over the keys and mouse events that came.
void tty_wait(Time until);
void tty_read(void (*handle)(TtyEvent event));

// Whether the terminal has caught up enough to be sent another picture.
bool tty_is_ready(void);

// Sends the last `size` bytes of the output queue as one picture.
void tty_present(size_t size);

typedef enum { MOUSE_OFF, MOUSE_BUTTONS, MOUSE_MOTION } MouseMode;
void tty_track_mouse(MouseMode mode);

// Asks the terminal to put text on the clipboard. Not all of them will.
void tty_copy(const char *text);

#endif
