// # A guest
//
// One person's end of a call to a host: the greeting, the room, the matches, silence and the
// parting. A terminal, a page and the host's own player all run this. It takes and gives packets
// through a transport, and is told the time.
#ifndef NET_GUEST_H
#define NET_GUEST_H

#include "net/clock.h"
#include "net/follower.h"
#include "net/offer.h"
#include "net/version_1.h"

typedef enum { GUEST_CALLING, GUEST_ADMITTED, GUEST_ENDED } GuestStage;

typedef struct {
    Transport *transport;
    const char *code, *name;
    uint32_t token; // or 0
    bool wants_seat;
    Recorder recorder;
} GuestSettings;

typedef struct {
    GuestSettings settings;
    char name[NAME_CAPACITY];
    GuestStage phase;
    bool has_failed;  // it ended for some other reason than somebody's leaving
    char reason[320]; // begins with a small letter

    Clock clock;
    uint32_t received_at, dialed_at;
    bool is_linked, is_dialing;
    bool host_is_version_1;

    Roster roster;
    uint32_t rosters; // these two count up, so that a screen can tell what is new
    uint32_t matches;

    bool is_playing; // or watching
    bool plays_version_1;
    bool is_away;
    uint8_t match; // the host's number for it
    Follower follower;
    Version1 version_1;
    ReplayFile offer;
    Rollback rollback;
} Guest;

void guest_call(Guest *guest, const GuestSettings *settings, uint32_t milliseconds);

// Takes in what has arrived, and keeps the time. Call it before each frame.
void guest_service(Guest *guest, uint32_t milliseconds);

// One frame of the latest match, with the local player's buttons. When `matches` has changed,
// `shown` must first be started on `guest_setup`.
Events guest_frame(Guest *guest, Match *shown, Buttons buttons);
const Setup *guest_setup(const Guest *guest);

// In place of `guest_frame`, while the player's screen runs no frames.
void guest_stay_away(Guest *guest, const Match *shown);

void guest_request(Guest *guest, uint8_t request, uint8_t value);
bool guest_rename(Guest *guest, const char *name); // returns whether it is another name

bool guest_is_host_responsive(const Guest *guest);

// The seat that play has stopped for, or NO_SEAT.
uint8_t guest_awaited_seat(const Guest *guest);

// Says goodbye, and saves the replay. Harmless if done twice.
void guest_leave(Guest *guest);

#endif
