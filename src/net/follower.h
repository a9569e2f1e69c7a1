// # Following the host
//
// The host's log is the truth, for every seat. A player's own buttons are only a prediction until
// the host has sent them back, so a computer can stand in for a silent player without their
// agreement. The host's clock sets the pace too.
#ifndef NET_FOLLOWER_H
#define NET_FOLLOWER_H

#include "net/packet.h"
#include "net/rollback.h"

typedef struct {
    uint32_t host_now;      // our estimate of the host's clock, in frames
    uint32_t last_host_now; // what it last said
    int32_t drift;          // in 16ths of a frame: how far ahead of it we have lately been
    uint8_t frames_since_sent;
    bool has_news; // the next packet should not wait
} Follower;

// One frame: logs the local player's buttons, if there is one, and confirms what is due.
void follower_advance(Follower *follower, Rollback *rollback, const Match *shown, Buttons buttons);

// Returns false if there is nothing worth sending in this frame. Each packet repeats all that the
// other side lacks, so any can be lost, doubled or late.
bool follower_write(Follower *follower, const Rollback *rollback, Inputs *inputs);

// Returns false for frames that an honest host could not have sent.
bool follower_read(Follower *follower, Rollback *rollback, const Frames *frames);

#endif
