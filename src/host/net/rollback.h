// # Rollback
//
// The other player's buttons arrive late, but a paddle must answer at once. So there are two games.
// The *confirmed* one has had both players' real inputs, and is the same on both machines. The one
// on screen is a copy of it, run on to the present on the guess that the other player holds what
// they last held. Each frame it is thrown away and made anew.
//
// This file knows nothing of sockets or clocks: it takes and makes packets.
#ifndef HOST_NET_ROLLBACK_H
#define HOST_NET_ROLLBACK_H

#include "host/net/packet.h"
#include "shell/play.h"

// A player gets at most two thirds of a second ahead of the other's last word, and then waits.
enum { MOST_AHEAD = 40, ROLLBACK_RING = 256, FRAMES_A_CHECKSUM = 16 };

typedef struct {
    uint8_t side;
    Play confirmed;
    void (*on_confirmed)(const Play *play); // after each confirmed frame; may be NULL
    uint32_t confirmed_frames;
    uint32_t steps; // confirmed, of the match in progress

    Buttons buttons[SIDES][ROLLBACK_RING];
    uint32_t known[SIDES]; // how many frames of each side's buttons we have
    uint32_t acknowledged; // how many of ours the other side has
    uint8_t unsent_presses;

    uint32_t checksums[ROLLBACK_RING / FRAMES_A_CHECKSUM];
    uint32_t their_checked_frames, their_checksum;
    bool has_desynced;

    int32_t imbalance; // in 16ths of a frame: how much further ahead we are than they
    int8_t their_lead;
    uint8_t frames_since_wait;
    uint32_t shown_frames, heard_frames;
    uint8_t confirmed_events;
} Rollback;

void rollback_start(Rollback *rollback, const Setup *setup, uint8_t side);

// One frame with the local player's buttons. Makes `shown` the present, and returns its events.
uint8_t rollback_frame(Rollback *rollback, Buttons buttons, Play *shown);

// Each packet repeats all that the other side lacks, so any can be lost, doubled or late.
void rollback_send(const Rollback *rollback, PadsPacket *packet);

// Returns false for a packet that an honest peer could not have sent.
bool rollback_receive(Rollback *rollback, const PadsPacket *packet);

#endif
