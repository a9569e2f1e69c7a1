// A host's results: a line for its log, and rows for a CSV file. docs/network.md has the columns.
// `stand_ins` is as for `RoomHooks.report`.
#ifndef POSIX_NET_RESULTS_H
#define POSIX_NET_RESULTS_H

#include "base/writer.h"
#include "match/match.h"

void result_write_line(const Match *match, uint8_t stand_ins, Writer *writer);

// Gives a new file its first line. Returns NULL, or why results cannot be added to it.
const char *results_check(const char *path);

// Returns NULL, or why it could not.
const char *results_add(const char *path, const Match *match, uint8_t stand_ins);

#endif
