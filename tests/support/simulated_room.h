// A server and its clients in one process, on simulated time, over links that lose and delay.
#ifndef TESTS_SUPPORT_SIMULATED_ROOM_H
#define TESTS_SUPPORT_SIMULATED_ROOM_H

#include "net/client.h"
#include "net/server.h"

typedef struct {
    int delay, jitter; // in milliseconds, each way
    int loss, doubles; // in percent
} Weather;

enum { RECORDED_STEPS = 60000 };
typedef struct {
    Replay replay;
    int saves;
    uint32_t steps, digest; // of the last that was saved
} Tape;

typedef struct {
    Transport transport;
    int link; // the server's number for it, or -1
    uint64_t source;
    Weather weather;
    bool is_running; // a program that is frozen or killed does nothing
    bool is_cut_off; // its link carries nothing, and does not close
    bool mashes;
    Buttons buttons;
    uint32_t shown_matches;
    int points_heard;
    size_t bytes; // sent and received
    Tape tape;
    Match shown;
    Client client;
} Person;

typedef struct {
    uint32_t now; // in milliseconds
    unsigned seed, first_seed;
    Weather weather; // for those who come next
    RoomHooks hooks; // for the next room
    void (*before_service)(void);
    Tape tape;
    Server server;
    int count;
    Person people[HOST_LINKS];
} SimulatedRoom;

extern SimulatedRoom simulated;

// The first of them.
#define ROOM_SERVER (&simulated.server.directory.rooms->server)
#define ROOM (&ROOM_SERVER->room)

#define ROOM_CODE "secret"
#define CLEAR_WEATHER ((Weather){5, 0, 0, 0})

void simulate_room(const Setup *setup, uint8_t players, Weather weather);
void simulate_hall(const HallSettings *settings, unsigned seed);

// A link on which the test itself speaks, through `transport`.
Person *person_with_no_client(void);

// Each has a device and an address of their own.
Person *person_connects(const char *name, const char *code, bool wants_seat);
Person *person_enters(const char *name); // and waits until the host has answered

// The same, in another window on somebody's device.
Person *person_opens_window(const Person *owner, const char *name);

// Closes the link with no goodbye, forgets all but who they are, and calls again.
void person_reloads(Person *person);

Person *person_on(const Connection *connection);
Member *member_of(const Person *person); // or NULL

void pass_frames(int frames);
void pass_time(uint32_t milliseconds); // in coarse steps, and so quickly
#define RUN_UNTIL(condition, frames)                                                               \
    for (int left = (frames); !(condition); left--, pass_frames(1))                                \
    EXPECT(left > 0, "never, with seed %u: %s", simulated.first_seed, #condition)

const InputLog *server_log(void);

// Runs until the match is over for everybody who is here, and compares their games and replays.
void finish_and_compare(void);

// Four people play at 20% loss and up to 300 ms each way, while some drop out and come back.
void play_stormy_match(uint32_t seed);

#endif
