// # The room
//
// Who has come, who sits where, what will be played, and who has won how often. The room knows of
// no links and no frames.
#ifndef NET_ROOM_H
#define NET_ROOM_H

#include "net/packet.h"

// What a room asks of the program around it. All but `secret` may be NULL.
typedef struct {
    void *context;
    uint32_t (*secret)(void *context);           // a number that nobody can guess, and never 0
    void (*recall)(void *context, Setup *setup); // gives another game the host's options
    void (*seat_programs)(void *context, Match *match); // as in `Port`
    void (*log)(void *context, const char *line);       // is told what happens in the room
} RoomHooks;

// Someone who has gone is remembered until their place is needed, and may come back to it.
typedef struct {
    uint32_t arrival; // counts from 1; 0 for a free place
    uint32_t token;
    char given_name[NAME_CAPACITY]; // may be empty, or the same as another's
    char name[NAME_CAPACITY];
    bool is_connected;
    bool is_responsive; // has lately answered; only such a member is given a seat
    bool wants_seat;
    uint8_t seat;
    uint8_t last_seat; // in the last match that began
    uint8_t absence;   // why they are not playing their seat: see `roster_absence`
    bool is_missing;
    uint8_t wins;
    uint16_t round_trip;
} Member;

// It has its own copies of its setups' levels.
typedef struct {
    RoomHooks hooks;
    uint8_t phase;
    Setup first;     // what the host asked for; seats of PLAYER_HUMAN are for members
    Setup setup;     // what will be played next, with its seats in the same way
    uint8_t players; // how many are expected
    uint8_t computer_wins[MAX_SEATS];
    char notice[NOTICE_CAPACITY];
    uint32_t arrivals;
    bool has_changed; // since the members were last told
    Member members[MAX_MEMBERS];
} Room;

// The games that can be hosted, from 0 up to the first for which `room_game_at` returns false.
bool room_can_play(const Mode *mode);
bool room_game_at(uint8_t index, Setup *setup);
void room_write_title(const Setup *setup, Writer *writer);

// Returns false if memory has run out.
bool room_open(Room *room, const Setup *setup, uint8_t players, const RoomHooks *hooks);
void room_free(Room *room);

void room_notice(Room *room, const char *format, ...); // as for `write_text`

// ## Members
//
// These return NULL if there is no such member, or no place for one.
Member *room_find_token(Room *room, uint32_t token);
Member *room_find_absent(Room *room, Slice given_name);
Member *room_admit(Room *room, Slice given_name);
Member *room_seated(Room *room, uint8_t seat);
Member *room_leader(Room *room); // who has been here longest

void room_rename(Room *room, Member *member, Slice given_name);

// ## The next match
void room_choose_game(Room *room, uint8_t index);
void room_expect(Room *room, uint8_t players);

// Between matches: frees the seats of those who have gone, and fills them in order of arrival.
void room_fill_seats(Room *room);
bool room_is_full(Room *room);

// The next match, with names, and computers in the empty seats. Returns NULL or why it cannot be.
const char *room_make_setup(Room *room, Setup *setup);

void room_tally(Room *room, const Setup *played, uint8_t result);
void room_write_roster(Room *room, const Member *receiver, Roster *roster);

#endif
