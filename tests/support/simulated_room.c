#include "support/testing.h"

#include "support/simulated_room.h"

#include "base/checksum.h"
#include "support/setups.h"

SimulatedRoom simulated;

// Every secret begins so, and no packet of the server's may hold it.
#define SECRET_MARK "hush!"

static int chance(int below) {
    return rand_r(&simulated.seed) % below;
}

// ## Links
typedef struct Parcel {
    struct Parcel *next;
    uint32_t due;
    LinkEvent event;
    uint8_t bytes[];
} Parcel;

typedef struct {
    Parcel *parcels; // in the order in which they fall due
    uint32_t last_reliable_due;
    bool is_heard; // whoever is at its end has not closed the link
} Direction;

static struct {
    Person *person;
    Direction up, down;
} links[HOST_LINKS];
static int next_link;
static Parcel *polled;

static void empty(Direction *direction) {
    while (direction->parcels != NULL) {
        Parcel *parcel = direction->parcels;
        direction->parcels = parcel->next;
        free(parcel);
    }
    *direction = (Direction){0};
}

static void put(Direction *direction, LinkEvent event, uint32_t due) {
    Parcel *parcel = malloc(sizeof *parcel + event.length);
    EXPECT(parcel != NULL, "out of memory");
    Parcel **place = &direction->parcels;
    while (*place != NULL && (*place)->due <= due) {
        place = &(*place)->next;
    }
    *parcel = (Parcel){*place, due, event};
    parcel->event.bytes =
        event.length > 0 ? memcpy(parcel->bytes, event.bytes, event.length) : NULL;
    *place = parcel;
}

// A reliable packet that is lost comes a round trip later, and holds up those behind it.
static void carry(int link, Direction *direction, LinkEvent event, Delivery delivery) {
    Person *person = links[link].person;
    const Weather *weather = &person->weather;
    uint32_t due = simulated.now + weather->delay + chance(weather->jitter + 1);
    event.link = direction == &links[link].up ? link : 0;
    person->bytes += event.length;
    if (!direction->is_heard) {
        return;
    }
    if (delivery == RELIABLE) {
        while (chance(100) < weather->loss) {
            due += 2 * weather->delay;
        }
        due = due > direction->last_reliable_due ? due : direction->last_reliable_due;
        direction->last_reliable_due = due;
        put(direction, event, due);
        return;
    }
    for (int copies = 1 + (chance(100) < weather->doubles); copies > 0; copies--) {
        if (!person->is_cut_off && chance(100) >= weather->loss) {
            put(direction, event, due + chance(weather->jitter + 1));
        }
    }
}

static bool take(int link, Direction *direction, LinkEvent *event) {
    Parcel *parcel = direction->parcels;
    if (parcel == NULL || parcel->due > simulated.now || links[link].person->is_cut_off) {
        return false;
    }
    free(polled);
    polled = parcel;
    direction->parcels = parcel->next;
    *event = parcel->event;
    if (event->kind == LINK_CLOSED) {
        empty(direction);
    }
    return true;
}

static bool server_poll(Transport *self, LinkEvent *event) {
    (void)self;
    for (int link = 0; link < HOST_LINKS; link++) {
        if (take(link, &links[link].up, event)) {
            if (event->kind == LINK_OPENED) {
                carry(link, &links[link].down, *event, RELIABLE);
            }
            return true;
        }
    }
    return false;
}

static void server_send(Transport *self, uint16_t link, const uint8_t *bytes, uint32_t length,
                        Delivery delivery) {
    (void)self;
    assert_null(memmem(bytes, length, SECRET_MARK, strlen(SECRET_MARK)));
    carry(link, &links[link].down, (LinkEvent){LINK_PACKET, 0, 0, bytes, length}, delivery);
}

static void server_close_link(Transport *self, uint16_t link, uint8_t reason) {
    (void)self;
    empty(&links[link].up);
    carry(link, &links[link].down, (LinkEvent){LINK_CLOSED, .reason = reason}, RELIABLE);
}

static bool client_poll(Transport *self, LinkEvent *event) {
    int link = ((Person *)self)->link;
    return link >= 0 && take(link, &links[link].down, event);
}

static void client_send(Transport *self, uint16_t number, const uint8_t *bytes, uint32_t length,
                        Delivery delivery) {
    int link = ((Person *)self)->link;
    assert_int_equal(number, 0);
    if (link >= 0) {
        carry(link, &links[link].up, (LinkEvent){LINK_PACKET, 0, 0, bytes, length}, delivery);
    }
}

static void client_close(Transport *self, uint16_t number, uint8_t reason) {
    Person *person = (Person *)self;
    assert_int_equal(number, 0);
    if (person->link >= 0) {
        empty(&links[person->link].down);
        carry(person->link, &links[person->link].up, (LinkEvent){LINK_CLOSED, .reason = reason},
              RELIABLE);
    }
    person->link = -1;
}

static void client_open(Transport *self) {
    client_close(self, 0, CLOSED_NO_REASON);
    for (int tries = 0; links[next_link].up.is_heard || links[next_link].down.is_heard; tries++) {
        EXPECT(tries < HOST_LINKS, "no link is free");
        next_link = (next_link + 1) % HOST_LINKS;
    }
    ((Person *)self)->link = next_link;
    links[next_link].person = (Person *)self;
    links[next_link].up.is_heard = links[next_link].down.is_heard = true;
    carry(next_link, &links[next_link].up,
          (LinkEvent){LINK_OPENED, .source = ((Person *)self)->source}, RELIABLE);
}

// ## Replays
static void save_tape(void *context) {
    Tape *tape = context;
    const Replay *replay = &tape->replay;
    tape->saves++;
    tape->steps = replay->steps;
    tape->digest = replay->setup.seed + replay->forfeit_result;
    for (uint32_t step = 0; step < replay->steps; step++) {
        tape->digest = checksum_bytes(tape->digest, replay->history[step].pads, MAX_SEATS);
    }
}

static Recorder recorder_for(Tape *tape) {
    replay_free(&tape->replay);
    tape->saves = 0;
    return (Recorder){&tape->replay, save_tape, tape};
}

// ## People
static Transport server_transport = {server_poll, server_send, server_close_link, NULL, NULL};

static void begin_anew(unsigned seed, Weather weather) {
    if (simulated.now != 0) {
        server_close(&simulated.server);
    }
    for (int i = 0; i < simulated.count; i++) {
        client_free(&simulated.people[i].client);
    }
    for (int link = 0; link < HOST_LINKS; link++) {
        empty(&links[link].up);
        empty(&links[link].down);
    }
    simulated.seed = simulated.first_seed = seed;
    simulated.now = UINT32_C(1000000);
    simulated.weather = weather;
    simulated.count = 0;
}

void simulate_hall(const HallSettings *settings, unsigned seed) {
    begin_anew(seed, CLEAR_WEATHER);
    server_open_hall(&simulated.server, ROOM_CODE, settings, simulated.now);
    listener_add(&simulated.server.listener, &server_transport, HOST_LINKS);
}

void simulate_room(const Setup *setup, uint8_t players, Weather weather) {
    begin_anew(setup->seed, weather);
    RoomSettings settings = {players, .hooks = simulated.hooks,
                             .recorder = recorder_for(&simulated.tape)};
    assert_true(server_open(&simulated.server, ROOM_CODE, setup, &settings, simulated.now));
    simulated.hooks = (RoomHooks){0};
    listener_add(&simulated.server.listener, &server_transport, HOST_LINKS);
}

Person *person_with_no_client(void) {
    Person *person = &simulated.people[simulated.count++];
    memset(person, 0, offsetof(Person, tape));
    person->transport = (Transport){client_poll, client_send, client_close, client_open, NULL};
    person->link = -1;
    person->source = simulated.count;
    person->weather = simulated.weather;
    return person;
}

Person *person_connects(const char *name, const char *code, bool wants_seat) {
    Person *person = person_with_no_client();
    Identity identity = {SECRET_MARK};
    identity.secret[SECRET_BYTES - 1] = simulated.count;
    person->is_running = true;
    client_connect(&person->client,
                   &(ClientSettings){&person->transport, code, name, identity, wants_seat,
                                     recorder_for(&person->tape)},
                   simulated.now);
    return person;
}

Member *member_of(const Person *person) {
    return room_find_window(ROOM, &person->client.settings.identity);
}

Person *person_on(const Connection *connection) {
    return links[connection->link].person;
}

static Person *await_answer(Person *person) {
    RUN_UNTIL(person->client.phase != CLIENT_CONNECTING, 1000);
    RUN_UNTIL(member_of(person) == NULL || member_of(person)->has_answered, 1000);
    pass_frames(5);
    return person;
}

Person *person_enters(const char *name) {
    return await_answer(person_connects(name, ROOM_CODE, true));
}

Person *person_opens_window(const Person *owner, const char *name) {
    Person *person = person_connects(name, ROOM_CODE, true);
    person->client.settings.identity = owner->client.settings.identity;
    person->client.settings.identity.window = simulated.count;
    return await_answer(person);
}

void person_reloads(Person *person) {
    ClientSettings settings = person->client.settings;
    person->shown_matches = 0;
    person->is_running = true;
    client_connect(&person->client, &settings, simulated.now);
}

static void run_person(Person *person) {
    Client *client = &person->client;
    client_service(client, simulated.now);
    if (!client->has_match || client->phase == CLIENT_ENDED ||
        client->attention == ATTENTION_HIDDEN) {
        return;
    }
    if (client->matches != person->shown_matches) {
        person->shown_matches = client->matches;
        match_start(&person->shown, client_setup(client));
    }
    if (person->mashes && chance(9) == 0) {
        person->buttons.held = person->buttons.pressed = 1 << chance(5) & PAD_ARROWS;
    }
    person->points_heard +=
        (client_frame(client, &person->shown, person->buttons) & EVENT_POINT) != 0;
    person->buttons = (Buttons){person->buttons.held};

    // No result is on screen before it is confirmed.
    assert_int_equal(person->shown.state.standing.result,
                     client->rollback.log.confirmed->state.standing.result);
}

static void step(uint32_t milliseconds) {
    simulated.now += milliseconds;
    for (int i = 0; i < simulated.count; i++) {
        if (simulated.people[i].is_running) {
            run_person(&simulated.people[i]);
        }
    }
    if (simulated.before_service != NULL) {
        simulated.before_service();
    }
    server_service(&simulated.server, simulated.now);
}

void pass_frames(int frames) {
    static uint32_t microseconds;
    for (; frames > 0; frames--) {
        microseconds = microseconds % 1000 + FRAME_MICROSECONDS;
        step(microseconds / 1000);
    }
}

void pass_time(uint32_t milliseconds) {
    for (uint32_t passed = 0; passed < milliseconds; passed += 100) {
        step(100);
    }
}

// ## Whole matches
const InputLog *server_log(void) {
    return &ROOM_SERVER->authority.log;
}

static bool is_here(const Person *person) {
    return person->is_running && !person->is_cut_off && person->client.phase == CLIENT_ADMITTED;
}

static void assert_replay_leads_to(const Replay *replay, const Match *end) {
    static GameState state;
    game_start(&state, &replay->setup);
    for (uint32_t step = 0; step < replay->steps; step++) {
        replay->setup.mode->step(&state, replay->history[step].pads);
    }
    assert_int_equal(replay->setup.mode->checksum(&state), end->setup.mode->checksum(&end->state));
}

void finish_and_compare(void) {
    const Room *room = ROOM;
    RUN_UNTIL(room->phase == ROOM_OVER && !room->is_called, RECORDED_STEPS);
    const Match *end = server_log()->confirmed;
    if (simulated.tape.replay.forfeit_result == RESULT_UNFINISHED) {
        assert_replay_leads_to(&simulated.tape.replay, end);
    }
    for (Person *person = simulated.people; person < simulated.people + simulated.count; person++) {
        if (is_here(person)) {
            RUN_UNTIL(person->client.roster.phase == ROOM_OVER, 1000);
            EXPECT(person->tape.digest == simulated.tape.digest &&
                       person->shown.phase == MATCH_OVER,
                   "with seed %u, %s's replay has %u steps, and the host's %u", end->setup.seed,
                   person->client.name, person->tape.steps, simulated.tape.steps);
            assert_memory_equal(&person->shown.state, &end->state, setup_state_size(&end->setup));
        }
    }
}

// A greeting can fail on such a link, and a person would then try again.
static bool has_everybody_joined(void) {
    bool has_all = true;
    for (Person *person = simulated.people; person < simulated.people + simulated.count; person++) {
        if (person->client.phase == CLIENT_ENDED) {
            EXPECT(strstr(person->client.reason, "no host answers"), "with seed %u: %s",
                   ROOM->first.seed, person->client.reason);
            person_reloads(person);
        }
        has_all &= person->client.matches > 0 && person->client.phase == CLIENT_ADMITTED;
    }
    return has_all;
}

static bool is_over(void) {
    return ROOM->phase == ROOM_OVER;
}

static bool has_everybody_finished(void) {
    bool has_all = true;
    for (int i = 0; i < simulated.count; i++) {
        has_all &=
            simulated.people[i].shown.phase == MATCH_OVER && !simulated.people[i].client.is_playing;
    }
    return has_all;
}

void play_stormy_match(uint32_t seed) {
    static const char *const names[] = {"Ann", "Bob", "Cy", "Di"};
    Setup setup = setup_of(seed % 2 ? "pong doubles to=3" : "nibbles duel rules=2 speed=7", seed);
    memset(setup.players, PLAYER_HUMAN, MAX_SEATS);
    simulate_room(&setup, 4, (Weather){seed % 4 < 2 ? 300 : 150, 30, 20, 5});
    for (int i = 0; i < 4; i++) {
        person_connects(names[i], ROOM_CODE, true)->mashes = true;
    }
    RUN_UNTIL(has_everybody_joined(), 6000);
    for (int mishap = 0; mishap < 2 && !is_over(); mishap++) {
        Person *person = &simulated.people[chance(4)];
        int kind = chance(3);
        pass_frames(chance(120));
        person->is_cut_off = kind == 0;
        person->is_running = kind == 0;
        pass_frames(30 + chance(300));
        person->is_cut_off = false;
        person->is_running = true;
        if (kind == 2) {
            person_reloads(person);
        }
        RUN_UNTIL(has_everybody_joined(), 6000);
    }
    RUN_UNTIL(has_everybody_joined() && is_over() && has_everybody_finished(), RECORDED_STEPS);
    finish_and_compare();
}
