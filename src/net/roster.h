// Who is in the room, as the host tells each guest.
#ifndef NET_ROSTER_H
#define NET_ROSTER_H

#include "core/game.h"

enum { MAX_WATCHERS = 16, MAX_MEMBERS = MAX_SEATS + MAX_WATCHERS, NO_MEMBER = 0xFF };

// In bytes of UTF-8, with the zero at the end.
enum { NAME_CAPACITY = 33, CODE_CAPACITY = 33, TITLE_CAPACITY = 48, NOTICE_CAPACITY = 160 };

enum {
    ROOM_LOBBY,
    ROOM_PLAYING,
    ROOM_OVER,      // the result is on show
    ROOM_VERSION_1, // one member plays a twobit of the first release, and nobody can watch
    ROOM_PHASES
};

enum {
    PRESENCE_EMPTY,
    PRESENCE_HERE,
    PRESENCE_MISSING,
    PRESENCE_COMPUTER, // or a program of the host's
    PRESENCES
};

typedef struct {
    uint8_t presence;
    uint8_t reason; // why they are missing: see `roster_absence`
    uint8_t wins;
    uint16_t round_trip; // to the host, in milliseconds
    char name[NAME_CAPACITY];
} RosterEntry;

typedef struct {
    uint32_t token; // the receiver's, to come back with
    uint8_t phase;
    uint8_t game;    // see `room_game_at`
    uint8_t players; // the match starts when this many have come
    uint8_t you;     // the receiver's entry
    uint8_t leader;  // the entry of whoever chooses the game
    uint8_t wants_seat;
    char title[TITLE_CAPACITY];
    char notice[NOTICE_CAPACITY]; // the last thing that happened
    uint8_t seat_count;           // the seats come first, and the watchers follow
    uint8_t entry_count;
    RosterEntry entries[MAX_SEATS + MAX_MEMBERS];
} Roster;

// Why someone is missing, to follow their name: "has left". It is a reason for which their link was
// closed, or this one: they still answer, but do not play.
enum { ABSENT_AWAY = 0xFF };
const char *roster_absence(uint8_t reason);

// What a guest may ask for.
enum {
    REQUEST_SEAT, // value: whether it wants one
    REQUEST_NAME,
    REQUEST_REMATCH,
    REQUEST_START, // from here on, only the leader may
    REQUEST_LOBBY,
    REQUEST_GAME,
    REQUEST_PLAYERS,
    REQUESTS
};

#endif
