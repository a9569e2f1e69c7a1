// Bytes on their way to the terminal. They wait in a queue, so writing never blocks the game.
#ifndef PORTS_TERMINAL_TTY_OUTPUT_H
#define PORTS_TERMINAL_TTY_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>

void output_byte(char byte);
void output_text(const char *text);

// Puts text ahead of the last `count` bytes of the queue.
void output_insert(size_t count, const char *text);

// Writes as much as the terminal takes at once. Returns false if the terminal is gone.
bool output_flush(void);

size_t output_pending(void);
void output_discard(void);

#endif
