// # The room
//
// Who has come, and what will be played. The room knows of no links and no frames. `turns.h` says
// who sits where, and `roster.h` what the members are told.
#ifndef NET_ROOM_H
#define NET_ROOM_H

#include "net/packet.h"

// In milliseconds: how long someone who is away keeps their seat, and the lead.
enum { SEAT_HOLD = 2 * 60 * 1000, LEAD_HOLD = 30 * 1000 };

// What a room asks of the program around it. Any may be NULL.
typedef struct {
    void *context;
    void (*recall)(void *context, Setup *setup); // gives another game the host's options
    const Level *(*level_at)(void *context, const Game *game, uint8_t number); // from 1 to a NULL
    void (*seat_programs)(void *context, Match *match);                        // as in `Port`
    void (*log)(void *context, const char *line); // is told what happens in the room

    // `stand_ins` has a bit for each person's seat whose result is a computer's.
    void (*report)(void *context, const Match *finished, uint8_t stand_ins);

    // The player in this seat has broken off a match for two, while the other was there to play on.
    // Returns whether they have lost it by that.
    bool (*report_quitter)(void *context, const Match *unfinished, uint8_t seat);
} RoomHooks;

// Someone who has gone is remembered until their place is needed, and may come back to it.
typedef struct {
    uint32_t arrival; // counts from 1; 0 for a free place
    Identity identity;
    uint8_t role;
    uint32_t player; // the registry's number for them, or 0
    char name[NAME_CAPACITY];
    bool has_namesake; // the name that they asked for was taken

    bool is_connected;
    bool has_answered; // a ping; until then they are given no seat
    uint8_t absence;   // see `roster_absence`
    uint32_t absent_for;
    uint16_t round_trip;

    bool wants_seat;
    bool has_quit;     // the last match, and lost it by that
    bool has_agreed;   // to the next quick match
    bool sits_out;     // the next match, because the leader says so
    uint32_t ticket;   // the lowest has waited longest
    uint8_t seat;      // in the match that is being played, or else in the next
    uint8_t last_seat; // in the last match that began

    Record record, league_record;
    uint8_t meetings[MAX_MEMBERS]; // as rivals in this league, by place in the room
} Member;

enum { MAX_BANS = 16 };

// It has its own copies of its setups' levels.
typedef struct {
    RoomHooks hooks;
    uint8_t phase;
    Setup first;     // what the host asked for; seats of PLAYER_HUMAN are for members
    Setup setup;     // what will be played next, with its seats in the same way
    uint8_t level;   // the number of that one's level
    uint8_t players; // how many are expected
    uint8_t order;
    bool is_quick; // the server has brought its players together
    uint8_t seeking;
    bool is_called;      // the next match starts as soon as its players are ready
    uint8_t countdown;   // in seconds, once they are
    bool has_waited_out; // a player who is missing from the match

    uint32_t arrivals;
    uint32_t first_ticket, last_ticket;
    uint32_t champion; // the arrival of whoever has just won the league, or 0
    uint16_t computer_wins[MAX_SEATS];
    char notice[NOTICE_CAPACITY];
    bool has_changed; // since the members were last told
    uint32_t ban_count;
    Identity banned[MAX_BANS]; // the latest
    Member members[MAX_MEMBERS];
} Room;

#define FOR_EACH_MEMBER_OF(room)                                                                   \
    for (Member *member = (room)->members; member < (room)->members + MAX_MEMBERS; member++)       \
        if (member->arrival != 0)

// Returns false if memory has run out.
bool room_open(Room *room, const Setup *setup, uint8_t players, const RoomHooks *hooks);
void room_free(Room *room);

void room_notice(Room *room, const char *format, ...); // as for `write_text`

// ## Members
//
// These return NULL if there is no such member.
Member *room_find_window(Room *room, const Identity *identity);
Member *room_find_arrival(Room *room, uint32_t arrival);
Member *room_seated(Room *room, uint8_t seat);
Member *room_leader(Room *room); // who has been here longest, and a person before a bot

// Whom a new window stands for: a member on the same device whose own has gone or is hidden.
Member *room_find_vacated(Room *room, const Hello *hello, Slice name);

// Returns NULL if the room is full. The place may have been that of a watcher who must make way.
Member *room_admit(Room *room, const Hello *hello);

// A name that is taken gets a number, and that of a bot or a guest says so.
void room_rename(Room *room, Member *member, Slice name);
void room_forget(Room *room, Member *member);

void room_ban(Room *room, const Identity *identity);
bool room_has_banned(const Room *room, const Identity *identity);

bool same_device(const Identity *first, const Identity *second);
bool member_is_away(const Member *member);  // hidden, silent or gone
bool member_has_left(const Member *member); // and is not expected back

// ## The next match
//
// The games that can be hosted, from 0 up to the first for which `room_game_at` returns false.
bool room_can_play(const Mode *mode);
bool room_game_at(uint8_t index, Setup *setup);
uint8_t room_last_game(void);
bool room_first_game_of(uint8_t game, Setup *setup); // by an index of `games`
uint8_t room_game_index(const Room *room);
void room_write_title(const Setup *setup, Writer *writer);

// Level 0 is the mode's own field.
uint8_t room_last_level(const Room *room);

// These ignore what is out of range.
void room_choose_game(Room *room, uint32_t index);
void room_choose_level(Room *room, uint32_t number);
void room_set_option(Room *room, uint8_t index, uint32_t value);
void room_set_seats(Room *room, uint32_t count);
void room_expect(Room *room, uint32_t players);

// The next match, with names, and computers in the empty seats. Returns NULL or why it cannot be.
const char *room_make_setup(Room *room, Setup *setup);

#endif
