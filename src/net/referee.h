// # The host's match
//
// The referee keeps the log that everybody follows. It takes each player's buttons, and writes the
// buttons of computers, programs and missing players itself. They all see the confirmed match, so
// no guest ever runs a computer player, and guests need not have the same ones.
#ifndef NET_REFEREE_H
#define NET_REFEREE_H

#include "net/packet.h"

typedef struct {
    bool is_automatic;  // a computer or a program plays it, for good or for now
    PadSource program;  // or NULL
    uint32_t next_step; // `pad` is for the step before this one
    uint8_t pad;
    uint32_t holding_up; // for how many milliseconds it has lately kept the others waiting
} RefereeSeat;

typedef struct {
    uint32_t now; // in frames
    uint32_t microseconds;
    uint32_t changes; // counts the buttons that differ from the frame's before
    RefereeSeat seats[MAX_SEATS];
    AiState ais[MAX_SEATS];
    Timeline timeline;
} Referee;

// `seat_programs` is `Port.seat_programs`, or NULL.
void referee_start(Referee *referee, const Setup *setup, Recorder recorder,
                   void (*seat_programs)(Match *match));

// Moves the clock on by some milliseconds, and confirms what it can.
void referee_run(Referee *referee, uint32_t elapsed);

// A computer plays a person's seat, until `referee_take` finds that they have caught up.
void referee_stand_in(Referee *referee, uint8_t seat);

// Returns CLOSED_NO_REASON, or why the guest must go. A watcher's seat is NO_SEAT.
uint8_t referee_take(Referee *referee, uint8_t seat, const Inputs *inputs);

// Returns whether the frames hold all that follows `acknowledged`.
bool referee_write(const Referee *referee, const uint32_t *acknowledged, Frames *frames);

#endif
