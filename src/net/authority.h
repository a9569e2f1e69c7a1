// # The authoritative simulation
//
// The server keeps the log that everybody follows. It takes each player's buttons, and writes the
// buttons of computers, programs and missing players itself. They all see the confirmed match, so
// no client ever runs a computer player, and clients need not have the same ones.
#ifndef NET_AUTHORITY_H
#define NET_AUTHORITY_H

#include "net/packet.h"

typedef struct {
    bool is_automatic;  // a computer or a program plays it, for good or for now
    PadSource program;  // or NULL
    uint32_t next_step; // `pad` is for the step before this one
    uint8_t pad;
    uint8_t command;     // for its next frame
    uint32_t holding_up; // for how many milliseconds it has lately kept the others waiting
} AuthoritySeat;

// It begins as zeros. Its log must be freed.
typedef struct {
    uint32_t now; // in frames
    uint32_t microseconds;
    uint32_t news; // counts what no client could predict, or may show on a prediction
    AuthoritySeat seats[MAX_SEATS];
    uint32_t automatic_steps[MAX_SEATS];
    uint8_t last_automatic; // a bit for each seat that was automatic at the latest step
    uint8_t clients;        // and for each that is a client's
    AiState ais[MAX_SEATS];
    InputLog log;
} Authority;

// Programs must have been seated in the log's match, which has just been started.
void authority_start(Authority *authority);

// Moves the clock on by some milliseconds, and confirms what it can. Returns false if memory has
// run out.
bool authority_run(Authority *authority, uint32_t elapsed);

// A computer plays a person's seat, until `authority_take` finds that they have caught up. It may
// first pause the match in their name.
void authority_stand_in(Authority *authority, uint8_t seat, bool pauses);

// A bit for each person's seat in which a computer has taken the latest step, or most of them.
uint8_t authority_stand_ins(const Authority *authority);

// Returns CLOSED_NO_REASON, or why the client must go. A watcher's seat is NO_SEAT.
uint8_t authority_take(Authority *authority, uint8_t seat, const Inputs *inputs);

// Returns whether the frames hold all that follows `acknowledged`.
bool authority_write(const Authority *authority, const uint32_t *acknowledged, Frames *frames);

#endif
