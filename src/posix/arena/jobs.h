// Processes that play a tournament's games side by side, and give their reports in order.
#ifndef POSIX_ARENA_JOBS_H
#define POSIX_ARENA_JOBS_H

#include "posix/arena/tournament.h"

enum { MAX_JOBS = 256 };

// To the last two, add a side. All are empty unless a loss is worth keeping.
enum {
    TEXT_REPLAY,
    TEXT_FORFEIT,
    TEXT_ERRORS = TEXT_FORFEIT + MAX_SEATS,
    REPORT_TEXTS = TEXT_ERRORS + MAX_SEATS
};

typedef struct {
    uint32_t game;
    GameResult result;
    uint32_t stalled_steps; // after which it was cut off, or 0
    uint32_t lengths[REPORT_TEXTS];
    char texts[]; // one after another
} Report;

Slice report_text(const Report *report, int text);

// How many this process can run at a time.
uint32_t count_usable_cores(void);

void jobs_start(const Tournament *tournament, uint32_t first_game, uint32_t jobs);

// The next game's report, for `free`. It is NULL if that has not come in a moment, or before a
// signal. Exits if a worker has died.
Report *jobs_next(void);

// Games that are under way are dropped.
void jobs_stop(void);

#endif
