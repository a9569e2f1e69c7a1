// What travels between a server and its clients. docs/network.md has the layout.
#ifndef NET_PACKET_H
#define NET_PACKET_H

#include "formats/replay.h"
#include "net/input_log.h"
#include "net/transport.h"

enum { PROTOCOL_VERSION = 3 };

// In bytes of UTF-8, with the zero at the end.
enum { NAME_CAPACITY = 33, TITLE_CAPACITY = 48, NOTICE_CAPACITY = 160 };
#define NAME_IS_TOO_LONG "That name is too long: 32 plain letters fit, and fewer of other kinds"

// A client's code is the server's, and perhaps a dot and the word of one of its rooms.
enum { MAX_CODE_LENGTH = 32, ROOM_WORD_LENGTH = 8 };
enum { CODE_CAPACITY = MAX_CODE_LENGTH + 1 + ROOM_WORD_LENGTH + 1 };

// ## A player
//
// A player is known by their device's secret, and never by their name. The window tells two players
// on one device apart, and lasts through a reload.
enum { SECRET_BYTES = 16 };
typedef struct {
    uint8_t secret[SECRET_BYTES];
    uint32_t window;
} Identity;

// A word of five random bits a letter, with none that can be taken for another.
void word_make_up(char *word, uint8_t length, uint32_t (*random)(void));

// A guest is not remembered by a server, and enters no table.
enum { ROLE_PLAYER, ROLE_GUEST, ROLE_BOT, ROLES };

// What they have before their eyes: the room, a dialog, or something else altogether.
enum { ATTENTION_HERE, ATTENTION_BUSY, ATTENTION_HIDDEN, ATTENTIONS };

// ## The roster
//
// Who is in the room and what comes next, as the server tells each client.
enum { MAX_MEMBERS = 20 };

enum {
    ROOM_LOBBY,
    ROOM_PLAYING,
    ROOM_OVER, // the result is on show
    ROOM_PHASES
};

enum { ORDER_ROTATE, ORDER_WINNER_STAYS, ORDER_LEAGUE, ORDERS };
extern const Option order_option;

// Whom the server is still finding for a quick match.
enum { SEEKS_NOBODY, SEEKS_PERSON, SEEKS_BOT, SEEKINGS };

// An absence is one of these, or else the reason for which a link was closed.
enum { PRESENT = 0x80, ABSENT_BEHIND, ABSENT_BUSY, ABSENT_HIDDEN };

typedef struct {
    uint16_t played, wins;
} Record;

typedef struct {
    uint32_t arrival; // by which requests and the roster name a member
    uint8_t absence;
    bool wants_seat;
    uint8_t seat;          // in the match that is being played, or else in the next
    uint8_t place_in_line; // from 1, among those with no seat; or 0
    Record record;
    uint16_t round_trip; // to the server, in milliseconds
    bool has_quit;       // the last match, and lost it by that
    bool has_agreed;     // to the next quick match
    bool has_namesake;   // the name that they asked for was taken
    char name[NAME_CAPACITY];
} RosterEntry;

typedef struct {
    uint32_t you, leader, champion; // arrivals; the last two may be 0
    uint8_t phase;
    bool is_called;      // the next match starts as soon as its players are ready
    uint8_t countdown;   // in seconds, once they are
    bool has_waited_out; // a missing player, who is taken to have quit if the match ends now
    uint8_t order, seeking;
    bool is_quick;   // a match that the server has made, in which nobody else takes a turn
    uint8_t players; // the first match is called when this many have come
    char notice[NOTICE_CAPACITY]; // the last thing that happened

    uint8_t game; // see `room_game_at`
    uint8_t rules_version;
    char title[TITLE_CAPACITY];
    uint16_t values[MAX_OPTIONS];
    uint8_t level, last_level;
    char level_name[TITLE_CAPACITY];

    uint8_t seat_count;
    struct {
        char name[NAME_CAPACITY]; // empty unless the seat is kept for a computer or a program
        uint16_t wins;
    } computers[MAX_SEATS];
    uint8_t entry_count;
    RosterEntry entries[MAX_MEMBERS]; // in the order of the standings
} Roster;

// For others to join by. Its QR code comes with it, so that no client needs an encoder.
enum { MAX_QR_WIDTH = 57, QR_QUIET_ZONE = 4 };
typedef struct {
    char text[TEXT_CAPACITY + 1];    // may be empty
    char command[TEXT_CAPACITY + 1]; // for ssh, or empty
    uint8_t qr_width;
    uint8_t qr_modules[(MAX_QR_WIDTH * MAX_QR_WIDTH + 7) / 8]; // by rows; a dark one is a 1
} RoomLink;

// The quiet zone around the code is light.
bool link_is_dark(const RoomLink *link, int32_t x, int32_t y);

// ## The hall
//
// On a server with many rooms, whoever is in none is told of a page of them.
enum { ROOMS_A_PAGE = 6 };

typedef struct {
    uint32_t number;
    uint8_t people;
    bool is_playing, is_quick;
    char leader[NAME_CAPACITY];
    char title[TITLE_CAPACITY];
} RoomListing;

typedef struct {
    uint16_t people;         // on the whole server
    uint8_t bots[MAX_GAMES]; // that have queued for each of `games`
    uint8_t sought;          // a bit for each in which somebody waits for a quick match
    uint16_t room_count;     // of all that are listed
    uint8_t listing_count;
    RoomListing listings[ROOMS_A_PAGE];
    char notice[NOTICE_CAPACITY]; // why they are here, and not in the room that they wanted
} Hall;

// ## The registry
//
// Such a server also keeps players, tables and ratings, and answers queries about them.
enum {
    QUERY_NAME,      // text: the new one. A profile answers these three.
    QUERY_LINK_CODE, // for another device to give
    QUERY_LINK,      // text: that code
    QUERY_TABLE,     // text: its name; offset: its first row. A ranking answers these three.
    QUERY_RATINGS,   // the same with a game's name; value: whether they are those of bots
    QUERY_ENTRY,     // text: the part of a replay at the offset; value: the whole one's length
    QUERY_REPLAY,    // value: an entry. The part at the offset answers it.
    QUERIES
};

enum { MAX_ENTRY_BYTES = 256 * 1024, MAX_ENTRY_STEPS = 500000 };
#define SERVER_IS_BUSY "The server is busy: try again in a moment"
#define ENTRY_IS_TOO_LARGE "The replay is larger than the server's limit of 256 KiB"
enum { ENTRY_PART_BYTES = 1000, REPLAY_PART_BYTES = 16000 };

typedef struct {
    uint8_t kind;
    uint8_t tag; // comes back with the answer
    uint32_t value, offset;
} Query;

enum { LINK_CODE_LENGTH = 8, LINK_CODE_MINUTES = 10 };

// A new player has no number until they have a name.
typedef struct {
    uint32_t player;
    uint8_t role;
    char name[NAME_CAPACITY];
    char link_code[LINK_CODE_LENGTH + 1]; // if one was asked for
    char refusal[NOTICE_CAPACITY];        // or empty
    bool has_new_device;                  // just now, by that code
} Profile;

bool profile_lacks_name(const Profile *profile);

enum { ROWS_A_PAGE = 10 };

typedef struct {
    uint32_t entry; // 0 in ratings
    uint32_t score;
    uint32_t played; // in ratings
    char name[NAME_CAPACITY];
} RankingRow;

typedef struct {
    uint32_t count;               // of all rows
    uint32_t own_rank, own_score; // from 1, or zeros
    uint8_t row_count;
    RankingRow rows[ROWS_A_PAGE];
    char refusal[NOTICE_CAPACITY]; // or empty
} Ranking;

// ## Packets
//
// What a client may ask for.
enum {
    REQUEST_PLAY, // value: whether it wants a seat
    REQUEST_NAME,
    REQUEST_ATTENTION,
    REQUEST_START,
    REQUEST_WAIT,  // takes a start back
    REQUEST_LOBBY, // ends a match

    // These five are for the hall.
    REQUEST_QUICK_MATCH, // value: an index of `games`
    REQUEST_BOT_MATCH,   // the same
    REQUEST_NEW_ROOM, // value: a game, as in a roster, plus 256 for each player; index: is listed
    REQUEST_ENTER,    // value: a room's number; index: whether it wants a seat
    REQUEST_PAGE,     // of the list of rooms, from 0

    REQUEST_GAME, // from here on, only the leader may, and only between matches
    REQUEST_LEVEL,
    REQUEST_OPTION, // with an index
    REQUEST_SEATS,
    REQUEST_PLAYERS,
    REQUEST_ORDER,
    REQUEST_SEAT, // value: a member's arrival, as for all that follow
    REQUEST_UNSEAT,
    REQUEST_REMOVE,
    REQUESTS
};

// Lower numbers were those of version 1.
enum {
    PACKET_HELLO = 16, // client; its text is the name
    PACKET_REQUEST,    // client; the same
    PACKET_INPUTS,     // client
    PACKET_ECHO,       // client
    PACKET_LEAVE,      // client
    PACKET_ROSTER,     // server, like all that follow
    PACKET_MATCH,      // its text is the match configuration
    PACKET_FRAMES,
    PACKET_PING,
    PACKET_END,
    PACKET_LINK,
    PACKET_HALL,
    PACKET_PROFILE,
    PACKET_RANKING,
    PACKET_REPLAY, // its text is a part of one
    PACKET_QUERY,  // client
};

typedef struct {
    uint8_t version;
    bool wants_seat;
    uint8_t attention;
    Identity identity;
    char code[CODE_CAPACITY];
    uint8_t role;
    uint8_t queue;   // of a bot: 1 plus the index in `games` of the one that it waits for; or 0
    bool wants_hall; // and no room, even if its code names one
} Hello;

typedef struct {
    uint8_t kind;
    uint32_t value;
    uint8_t index;
} Request;

typedef struct {
    uint32_t acknowledged[MAX_SEATS]; // how many frames of each seat the client has
    bool wants_steady;                // frames thirty times a second, even with no news
    Check check;
    Stream stream; // its own buttons, from the first that the server has not sent back
} Inputs;

typedef struct {
    uint8_t serial; // counts these, so that a client can tell when one is lost
    uint32_t now;   // the frame that the server's clock will show when this arrives
    uint8_t seat_count;
    Stream streams[MAX_SEATS];
} Frames;

typedef struct {
    uint8_t kind;
    uint8_t match; // counts the server's matches, so that a late packet of the last one is ignored
    Query query;   // of QUERY, and of what answers one
    Slice text;
    union {
        Hello hello;
        Request request;
        Inputs inputs;
        Frames frames;
        Roster roster;
        RoomLink link;
        Hall hall;
        Profile profile;
        Ranking ranking;
        uint32_t length; // of REPLAY: the whole one's, or 0 if it is gone
        uint8_t seat;    // of MATCH: the receiver's, or NO_SEAT
        uint32_t time;   // of PING, which ECHO repeats
        uint32_t steps;  // of LEAVE and END: how far the replay goes
    };
} Packet;

// Returns the length, or 0 if it does not fit. The packet is only read.
uint32_t packet_encode(Packet *packet, uint8_t bytes[MAX_PACKET_BYTES]);

// Returns false unless the bytes are exactly one packet. `text` points into them, or is empty if
// this kind has none; all other text has been made safe to print.
bool packet_decode(Packet *packet, const uint8_t *bytes, uint32_t length);

// Those that are repeated until they are acknowledged go unreliably.
Delivery packet_delivery(uint8_t kind);
void packet_send(Packet *packet, Transport *transport, uint16_t link, Delivery delivery);

// ## A match configuration
//
// It travels as the text of a replay that has no steps yet. Writing returns false if that is too
// long for a packet. After reading, the setup is `file->replay.setup`.
bool configuration_write(const Setup *setup, Writer *writer);
bool configuration_read(ReplayFile *file, Slice text, ParseError *error);

#endif
