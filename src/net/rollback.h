// # Rollback
//
// The others' buttons arrive late, but a paddle must answer at once. So the match on screen runs
// ahead of the input log's confirmed one, on the *prediction* that everybody else holds what they
// last held. When their real buttons prove that wrong, it is *rolled back*: thrown away, copied
// from the confirmed match, and run up to the present again, all within one frame.
//
// This file knows nothing of packets or clocks.
#ifndef NET_ROLLBACK_H
#define NET_ROLLBACK_H

#include "net/input_log.h"

// It begins as zeros. Its log must be freed.
typedef struct {
    uint8_t seat;     // the local player's, or NO_SEAT
    uint32_t now;     // the log has the local player's buttons up to here, though not yet as final
    Buttons unlogged; // presses and a command that wait for a frame

    bool is_mispredicted;
    uint32_t shown_frames, shown_steps;
    uint32_t sounded_frames; // a frame that is run again makes no sound again
    Events events;           // of confirmed frames, for the next `rollback_show`
    InputLog log;
} Rollback;

// Returns false if memory has run out.
bool rollback_start(Rollback *rollback, const Setup *setup, uint8_t seat, Recorder recorder);

// How many more frames the local player may run before they must wait for the others.
uint32_t rollback_headroom(const Rollback *rollback);

// Logs the local player's buttons for the next `frames` frames, as far as there is headroom.
void rollback_advance(Rollback *rollback, Buttons buttons, uint32_t frames);

// Takes a seat's next final buttons.
void rollback_learn(Rollback *rollback, uint8_t seat, Buttons buttons);

// Confirms the frames that are complete, up to `end`.
void rollback_confirm(Rollback *rollback, uint32_t end);

// Brings the match on screen to the present, and returns the events that are new.
Events rollback_show(Rollback *rollback, Match *shown);

#endif
