// The lobby and the listener, over simulated links.
#include "support/testing.h"

#include "support/setups.h"
#include "support/simulated_room.h"

static Person *const people = simulated.people;
static const Room *const room = &simulated.server.room_server.room;

static void open_room(const char *game, uint8_t players) {
    Setup setup = setup_of(game, 1);
    memset(setup.players, PLAYER_NONE, MAX_SEATS);
    simulate_room(&setup, players, CLEAR_WEATHER);
}

static void ask(Person *person, uint8_t request, uint8_t value) {
    client_request(&person->client, request, value);
    pass_frames(10);
}

static void assert_turned_away(Person *person, const char *reason) {
    RUN_UNTIL(person->client.phase == CLIENT_ENDED, 60);
    EXPECT_TEXT(person->client.reason, reason);
    assert_true(person->client.has_failed);
}

// ## The lobby
TEST(the_match_starts_when_enough_have_come) {
    open_room("nibbles duel rules=2", 3);
    person_enters("Ann");
    person_connects("Onlooker", ROOM_CODE, false);
    person_enters("Bob");
    pass_frames(60);
    const Roster *roster = &people[0].client.roster;
    assert_true(roster->phase == ROOM_LOBBY && roster->seat_count == 3 && roster->entry_count == 4);
    assert_string_equal(roster->entries[1].name, "Bob");
    assert_int_equal(roster->entries[2].presence, PRESENCE_EMPTY);
    assert_in_range(roster->entries[1].round_trip, 10, 40);
    person_enters("Cy");
    RUN_UNTIL(people[1].client.is_playing, 30);
    assert_string_equal(client_setup(&people[1].client)->names[2], "Cy");
}

TEST(only_the_leader_starts_early_and_computers_fill_the_seats) {
    open_room("pong doubles", 4);
    person_enters("Ann");
    person_enters("Bob");
    ask(&people[1], REQUEST_START, 0);
    assert_int_equal(room->phase, ROOM_LOBBY);
    ask(&people[0], REQUEST_START, 0);
    assert_memory_equal(client_setup(&people[1].client)->players,
                        ((uint8_t[]){PLAYER_HUMAN, PLAYER_HUMAN, PLAYER_NORMAL, PLAYER_NORMAL}), 4);
}

TEST(the_tally_lasts_across_rematches_and_games_and_a_watcher_takes_a_free_seat) {
    open_room("pong modern to=1", 2);
    person_enters("Ann");
    person_enters("Bob");
    person_enters("Cy");
    finish_and_compare();
    uint32_t first_seed = client_setup(&people[0].client)->seed;
    ask(&people[1], REQUEST_REMATCH, 0);
    assert_int_equal(client_setup(&people[0].client)->seed, first_seed + 1);
    finish_and_compare();
    const Roster *roster = &people[2].client.roster;
    assert_int_equal(roster->entries[0].wins + roster->entries[1].wins, 2);

    Setup setup;
    uint8_t game = 0;
    while (room_game_at(game, &setup) && strcmp(setup.mode->name, "duel") != 0) {
        game++;
    }
    ask(&people[0], REQUEST_GAME, game);
    assert_true(roster->phase == ROOM_LOBBY && roster->you == 2 && roster->seat_count == 3);
    assert_string_equal(roster->title, "Nibbles duel");
    assert_int_equal(roster->entries[0].wins + roster->entries[1].wins, 2);
    ask(&people[1], REQUEST_SEAT, false);
    assert_int_equal(roster->entries[1].presence, PRESENCE_EMPTY);
    ask(&people[0], REQUEST_START, 0);
    assert_true(people[1].client.rollback.seat == NO_SEAT && people[2].client.rollback.seat == 2);
    finish_and_compare();
}

TEST(a_player_who_leaves_a_match_for_two_keeps_the_same_replay_as_the_rest) {
    open_room("pong modern", 2);
    simulated.weather.delay = 100;
    person_enters("Ann")->mashes = true;
    person_enters("Bob")->mashes = true;
    pass_frames(300);
    uint32_t steps = people[1].client.rollback.log.steps;
    client_leave(&people[1].client);
    RUN_UNTIL(people[0].client.roster.phase == ROOM_LOBBY, 60);
    assert_string_equal(people[0].client.roster.notice, "Bob has left");
    assert_true(steps > 100 && people[0].tape.steps == steps);
    person_enters("Cy");
    RUN_UNTIL(people[0].client.matches == 2, 60);
}

TEST(a_guest_that_dies_in_the_greeting_keeps_nobody_out) {
    open_room("pong modern", 2);
    person_enters("Ann");
    Person *dead = person_connects("Dead", ROOM_CODE, true);
    RUN_UNTIL(dead->client.is_linked, 60);
    dead->is_running = false;
    pass_frames(5);
    Person *next = person_enters("Bob");
    RUN_UNTIL(next->client.is_playing, 30);
    assert_int_equal(next->client.rollback.seat, 1);
}

TEST(sixteen_watch_and_the_next_is_turned_away) {
    open_room("pong doubles to=1", 4);
    for (int i = 0; i < MAX_SEATS + MAX_WATCHERS; i++) {
        assert_int_equal(person_enters("")->client.phase, CLIENT_ADMITTED);
    }
    assert_turned_away(person_connects("", ROOM_CODE, true), "full");
    assert_string_equal(people[0].client.roster.entries[19].name, "Guest 20");
    finish_and_compare();
}

TEST(names_stay_text_and_apart) {
    open_room("nibbles duel rules=2", 3);
    person_enters("a\033[2J\tb\nseed 1\xff");
    person_enters("Åsa");
    Person *third = person_enters("Åsa");
    RUN_UNTIL(third->client.is_playing, 30);
    const Setup *setup = client_setup(&third->client);
    assert_string_equal(setup->names[0], "a?[2J?b?seed 1?");
    assert_string_equal(setup->names[2], "Åsa 2");
}

// ## The listener
TEST(wrong_codes_are_slowed_but_a_member_still_gets_back_in) {
    open_room("pong modern", 2);
    Person *member = person_enters("Ann");
    for (int i = 0; i < 3; i++) {
        assert_turned_away(person_connects("", "guess", true), "wrong code");
    }
    assert_turned_away(person_connects("", ROOM_CODE, true), "too many wrong codes");
    person_reloads(member);
    RUN_UNTIL(member->client.phase == CLIENT_ADMITTED, 20);
    pass_frames(120);
    assert_int_equal(person_enters("Bob")->client.phase, CLIENT_ADMITTED);
}

static Person *raw_connection(void) {
    Person *person = person_with_no_client();
    person->transport.connect(&person->transport);
    pass_frames(2);
    return person;
}

static void say(Person *person, Packet packet) {
    packet_send(&packet, &person->transport, 0, RELIABLE);
}

static Person *raw_member(const char *name) {
    Person *person = raw_connection();
    say(person, (Packet){PACKET_HELLO, .text = slice_of(name),
                         .hello = {PROTOCOL_VERSION, false, 0, ROOM_CODE}});
    pass_frames(10);
    return person;
}

// Why the host closed the link, or -1 if it has not. `packets` counts what came before.
static int closing_reason(Person *person, int *packets) {
    for (LinkEvent event; person->transport.poll(&person->transport, &event);) {
        if (event.kind == LINK_CLOSED) {
            return event.reason;
        }
        *packets += event.kind == LINK_PACKET;
    }
    return -1;
}

static void assert_closed(Person *person, int reason) {
    pass_frames(10);
    assert_int_equal(closing_reason(person, &(int){0}), reason);
}

TEST(a_connection_may_open_with_any_kind_of_packet_and_is_not_let_in) {
    open_room("pong modern", 2);
    for (uint8_t kind = 0; kind <= PACKET_END; kind++) {
        Packet packet = {kind};
        packet.roster.entry_count = kind == PACKET_ROSTER;
        uint8_t bytes[MAX_PACKET_BYTES];
        uint32_t length = packet_encode(&packet, bytes);
        memset(&packet, 0xA5, sizeof packet);
        if (packet_decode(&packet, bytes, length)) {
            assert_int_equal(packet.text.length, 0);
            say(raw_connection(), packet);
            pass_frames(10);
        }
    }
    assert_null(room_leader(&simulated.server.room_server.room));
}

TEST(whatever_passes_a_limit_is_closed_and_the_match_goes_on) {
    static const uint8_t zeros[MAX_CLIENT_PACKET_BYTES + 1];
    open_room("pong modern to=30", 2);
    person_enters("Ann");
    person_enters("Bob");
    pass_frames(30);
    uint32_t behind = simulated.server.listener.clock.now -
                      server_log()->confirmed_frames * FRAME_MICROSECONDS / 1000;

    assert_closed(raw_member("a name of thirty-three bytes, yes"), CLOSED_BAD_NAME);
    Person *person = raw_member("large");
    person->transport.send(&person->transport, 0, zeros, sizeof zeros, RELIABLE);
    assert_closed(person, CLOSED_FLOOD);
    person = raw_member("nonsense");
    person->transport.send(&person->transport, 0, zeros, 3, RELIABLE);
    assert_closed(person, CLOSED_NONSENSE);
    person = raw_member("liar");
    say(person, (Packet){PACKET_INPUTS, simulated.server.room_server.match, .inputs = {{100000}}});
    assert_closed(person, CLOSED_NONSENSE);
    person = raw_member("chatty");
    for (int i = 0; i < MAX_PACKET_BURST + 20; i++) {
        say(person, (Packet){PACKET_ECHO});
    }
    assert_closed(person, CLOSED_FLOOD);
    person = raw_connection();
    say(person, (Packet){PACKET_HELLO, .hello = {PROTOCOL_VERSION + 1, false, 0, ROOM_CODE}});
    assert_closed(person, CLOSED_OTHER_VERSION);

    // A connection that says nothing hears nothing, and makes way for others.
    Person *first = raw_connection();
    for (int i = 0; i < MAX_PENDING_CONNECTIONS; i++) {
        person = raw_connection();
    }
    assert_closed(first, CLOSED_SILENT);
    pass_frames(5 * 60);
    int packets = 0;
    assert_int_equal(closing_reason(person, &packets), CLOSED_SILENT);
    assert_int_equal(packets, 0);

    uint32_t played = server_log()->confirmed_frames * FRAME_MICROSECONDS / 1000;
    assert_in_range(simulated.server.listener.clock.now - played + 50 - behind, 0, 100);
    finish_and_compare();
}

// ## Other releases
//
// The hello, and the reason numbered 4, were recorded from the program of release 1.0.
TEST(a_guest_of_the_first_release_is_told_that_the_versions_differ) {
    static const uint8_t hello[] = {0x01, 0x73, 0x65, 0x63, 0x72, 0x65, 0x74};
    open_room("pong modern", 2);
    Person *old = raw_connection();
    old->transport.send(&old->transport, 0, hello, sizeof hello, RELIABLE);
    assert_closed(old, 4);
}

TEST(a_host_of_the_first_release_turns_us_away_and_we_say_why) {
    open_room("pong modern", 2);
    Person *person = person_connects("Ann", ROOM_CODE, true);
    person->is_running = false;
    pass_frames(2);
    connection_close(&simulated.server.listener.connections[0][person->link], 4);
    person->is_running = true;
    assert_turned_away(person, "another version");
}

TEST(commands_travel_as_they_did_in_release_1_1) {
    static const uint8_t in_1_1[] = {0x04, 0x84, 1, 0x00, 0xC0, 1, 0x40, 0x80, 1, 0xC0, 0x40, 1};
    Packet packet = {PACKET_INPUTS, .inputs.stream = {0,
                                                      4,
                                                      {{{PAD_UP, PAD_UP, COMMAND_PAUSE}, 1},
                                                       {{0, 0, COMMAND_AWAY}, 1},
                                                       {{0, 0, COMMAND_RESUME}, 1},
                                                       {{0, 0, COMMAND_FORFEIT}, 1}}}};
    uint8_t bytes[MAX_PACKET_BYTES];
    uint32_t length = packet_encode(&packet, bytes);
    assert_memory_equal(&bytes[length - sizeof in_1_1], in_1_1, sizeof in_1_1);
}

// ## Many rooms
TEST(a_room_is_small_and_its_log_grows_with_its_match) {
    open_room("pong modern to=99", 2);
    person_enters("Ann")->mashes = true;
    person_enters("Bob")->mashes = true;
    pass_frames(5000);
    assert_in_range(server_log()->capacity, 5000, 2 * 5000);
    assert_in_range(sizeof(RoomServer) - sizeof(AiState[MAX_SEATS]), 0, 8192);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_match_starts_when_enough_have_come),
        cmocka_unit_test(only_the_leader_starts_early_and_computers_fill_the_seats),
        cmocka_unit_test(
            the_tally_lasts_across_rematches_and_games_and_a_watcher_takes_a_free_seat),
        cmocka_unit_test(a_player_who_leaves_a_match_for_two_keeps_the_same_replay_as_the_rest),
        cmocka_unit_test(a_guest_that_dies_in_the_greeting_keeps_nobody_out),
        cmocka_unit_test(sixteen_watch_and_the_next_is_turned_away),
        cmocka_unit_test(names_stay_text_and_apart),
        cmocka_unit_test(wrong_codes_are_slowed_but_a_member_still_gets_back_in),
        cmocka_unit_test(a_connection_may_open_with_any_kind_of_packet_and_is_not_let_in),
        cmocka_unit_test(whatever_passes_a_limit_is_closed_and_the_match_goes_on),
        cmocka_unit_test(a_guest_of_the_first_release_is_told_that_the_versions_differ),
        cmocka_unit_test(a_host_of_the_first_release_turns_us_away_and_we_say_why),
        cmocka_unit_test(commands_travel_as_they_did_in_release_1_1),
        cmocka_unit_test(a_room_is_small_and_its_log_grows_with_its_match),
    };
    return cmocka_run_group_tests_name("room", tests, NULL, NULL);
}
