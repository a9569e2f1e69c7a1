// # The directory
//
// Who is connected to a server, which rooms it has, and who is in which. A server with a *hall*
// keeps those who are in no room there. One without has a single room, and lets them go.
#ifndef NET_DIRECTORY_H
#define NET_DIRECTORY_H

#include "net/registry.h"
#include "net/room_server.h"

enum { MAX_ROOMS = 1000 };

// What a hall asks of the program around it. `write_link` and `log` may be NULL.
typedef struct {
    void *context;
    uint32_t (*random)(void); // that nobody can guess
    void (*write_link)(void *context, const char *room_word, RoomLink *link);
    void (*log)(void *context, const char *line);
    Registry registry;
} HallSettings;

typedef struct ServedRoom {
    struct ServedRoom *next;
    struct Directory *directory;
    uint32_t number;                 // for lists and logs
    char word[ROOM_WORD_LENGTH + 1]; // for its link, and as secret as that
    bool is_listed;
    uint32_t user_count;
    uint32_t empty_for, waited; // in milliseconds
    RoomLink link;
    RoomServer server;
} ServedRoom;

// A connection whose code was right. It is that connection's `owner`.
typedef struct User {
    struct User *next;
    uint32_t number;
    Connection *connection;
    Hello hello;
    Profile profile;
    bool has_arrived; // in the hall or a room, which takes a profile with a name
    bool is_extra;    // a further window of a player who is here, and so not one more person
    ServedRoom *room; // or NULL
    uint32_t active_at;

    // In the hall.
    uint32_t came_at, looked_at, pinged_at;
    uint32_t page;
    uint32_t told;      // a checksum of what they were last told of it
    bool must_be_told;  // even if that is the same
    const char *notice; // or NULL
    uint32_t last_rival;

    uint8_t open_questions;
    Query entry_query;
    Writer entry; // as much as has come
    uint32_t entry_length, entry_begun_at;
} User;

typedef struct Directory {
    const Clock *clock;
    bool has_hall;
    HallSettings hall;
    bool has_news; // for somebody in the hall
    User *users;
    ServedRoom *rooms; // the oldest first
    uint32_t user_count, room_count;
    uint32_t last_user, last_room;
} Directory;

#define FOR_EACH_USER_OF(directory)                                                                \
    for (User *user = (directory)->users, *next_user;                                              \
         user != NULL && (next_user = user->next, true); user = next_user)

#define FOR_EACH_ROOM_OF(directory)                                                                \
    for (ServedRoom *served = (directory)->rooms, *next_room;                                      \
         served != NULL && (next_room = served->next, true); served = next_room)

void directory_log(const Directory *directory, const char *format, ...); // as for `write_text`

// ## Users
//
// Returns NULL if memory has run out.
User *directory_add_user(Directory *directory, Connection *connection, const Hello *hello);

// Closes the connection, takes them out of any room, and frees them.
void directory_drop_user(Directory *directory, User *user, uint8_t reason);

// For when one of a player's windows has come, has gone, or has become theirs.
void directory_mark_extra_windows(Directory *directory, uint32_t player);

void user_drop_entry(User *user);

// Returns CLOSED_NO_REASON, or why there is no way in.
uint8_t directory_enter(ServedRoom *served, User *user, Slice name);

// From their room, if they are in one. The notice must last.
void directory_send_to_hall(Directory *directory, User *user, const char *notice);

// ## Rooms
//
// Returns NULL if there is no place or no memory for it. The settings' hooks are the room's own;
// with a hall, the directory supplies their context, the log and the link.
ServedRoom *directory_open_room(Directory *directory, const Setup *setup, RoomSettings settings);
void directory_close_room(ServedRoom *served);

#endif
