// A run's folder, and the file there from which it can be resumed. docs/arena.md describes that.
#ifndef POSIX_ARENA_JOURNAL_H
#define POSIX_ARENA_JOURNAL_H

#include "posix/arena/standings.h"
#include "posix/files.h"

typedef struct {
    Path folder, path;
    FILE *file;
} Journal;

// Writes the start of the path of any other file of this run. Runs that share a folder differ in
// it.
void journal_write_prefix(const Journal *journal, Writer *path);

// These exit if they fail. `folder` is the user's choice, or NULL.
void journal_begin(Journal *journal, const Tournament *tournament, const char *folder);

// Finds the latest run of this tournament, gives the tournament its seed unless that is fixed, and
// adds its games to the standings.
void journal_resume(Journal *journal, Tournament *tournament, bool is_seed_fixed,
                    const char *folder, Standings *standings);

// Returns false, with errno, if it is not written.
bool journal_add(const Journal *journal, uint32_t game, uint8_t sides, const GameResult *result);

#endif
