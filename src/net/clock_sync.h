// # Clock sync
//
// The server's clock sets the pace. A player keeps to it by dropping or adding a frame now and
// then, which nobody notices. A watcher predicts nothing, and stays a little behind the log.
#ifndef NET_CLOCK_SYNC_H
#define NET_CLOCK_SYNC_H

#include "net/rollback.h"

// In frames. It begins as zeros.
typedef struct {
    uint32_t server_now; // our estimate of the server's clock
    uint32_t last_heard; // what it last said
    int32_t drift;       // in 16ths of a frame: how far ahead of it we have lately been
} ClockSync;

void clock_sync_hear(ClockSync *sync, uint32_t server_now);

// How many frames of the match to run in this frame of the screen.
uint32_t clock_sync_frames_due(ClockSync *sync, const Rollback *rollback);

#endif
