// # Version 1 of the protocol
//
// The first release plays between two equals, with no host's word over them: each side's own
// buttons are final at once, and each sends them straight to the other.
#ifndef NET_VERSION_1_H
#define NET_VERSION_1_H

#include "net/packet.h"
#include "net/rollback.h"

enum { V1_MAX_PREDICTION = 40 };

typedef struct {
    uint32_t acknowledged; // how many frames of our buttons the other side has
    Check their_check;
    int8_t their_lead;
    int32_t imbalance; // in 16ths of a frame: how much further ahead we are than they
    uint8_t frames_since_wait;
    uint16_t round_trip; // in milliseconds, from both sides' leads
} Version1;

// The same game in the rules that version 1 has. Returns NULL, or why there is none.
const char *version_1_setup(const Setup *setup, Setup *old);

void version_1_advance(Version1 *peer, Rollback *rollback, const Match *shown, Buttons buttons);
void version_1_write(const Version1 *peer, const Rollback *rollback, V1Pads *pads);

// Returns false for pads that an honest peer could not have sent.
bool version_1_read(Version1 *peer, Rollback *rollback, const V1Pads *pads);

#endif
