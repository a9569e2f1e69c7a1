// `twobit trace`: the classic rules, in the form of the recordings of the originals.
#ifndef POSIX_TRACE_H
#define POSIX_TRACE_H

#include "core/game.h"

// Writes what a trace line says of a state, after its step and its keys.
void trace_describe(const Setup *setup, const GameState *state, char *text, size_t size);

// Reads a word of keys a line from standard input. Returns the exit status.
int trace(const Setup *setup);

#endif
