// The lobby and the listener, over simulated links.
#include "support/testing.h"

#include "net/roster.h"
#include "support/setups.h"
#include "support/simulated_room.h"

static Person *const people = simulated.people;

static void open_room(const char *game, uint8_t players) {
    Setup setup = setup_of(game, 1);
    memset(setup.players, PLAYER_NONE, MAX_SEATS);
    simulate_room(&setup, players, CLEAR_WEATHER);
}

static void ask(Person *person, uint8_t kind, uint32_t value) {
    client_request(&person->client, (Request){kind, value});
    pass_frames(10);
}

static void await_match(void) {
    RUN_UNTIL(ROOM->phase == ROOM_PLAYING, 200);
    pass_frames(10);
}

static uint8_t seat_of(const Person *person) {
    return member_of(person)->seat;
}

static uint8_t game_named(const char *name) {
    Setup setup;
    uint8_t game = 0;
    while (room_game_at(game, &setup) && strcmp(setup.mode->name, name) != 0) {
        game++;
    }
    return game;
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
    assert_true(roster->phase == ROOM_LOBBY && roster->seat_count == 3 && roster->entry_count == 3);
    assert_string_equal(roster_seated(roster, 1)->name, "Bob");
    assert_null(roster_seated(roster, 2));
    person_enters("Cy");
    for (uint8_t count = 3; count > 0; count--) {
        pass_frames(20);
        assert_true(roster->countdown == count && people[1].client.roster.countdown == count);
        pass_frames(40);
    }
    RUN_UNTIL(people[1].client.is_playing, 10);
    assert_in_range(roster_seated(roster, 1)->round_trip, 10, 40);
    assert_string_equal(client_setup(&people[1].client)->names[2], "Cy");
}

TEST(only_the_leader_starts_early_and_computers_fill_the_seats) {
    open_room("pong doubles", 4);
    person_enters("Ann");
    person_enters("Bob");
    ask(&people[1], REQUEST_START, 0);
    assert_false(ROOM->is_called);
    ask(&people[0], REQUEST_START, 0);
    await_match();
    assert_memory_equal(client_setup(&people[1].client)->players,
                        ((uint8_t[]){PLAYER_HUMAN, PLAYER_HUMAN, PLAYER_NORMAL, PLAYER_NORMAL}), 4);
}

TEST(no_match_starts_while_a_player_is_hidden_or_in_a_dialog_or_says_wait) {
    open_room("pong modern", 2);
    person_enters("Ann");
    person_enters("Bob");
    for (uint8_t attention = ATTENTION_BUSY; attention <= ATTENTION_HIDDEN; attention++) {
        client_attend(&people[1].client, attention);
        pass_time(20000);
        assert_true(ROOM->is_called && ROOM->countdown == 0 && ROOM->phase == ROOM_LOBBY);
        client_attend(&people[1].client, ATTENTION_HERE);
        RUN_UNTIL(ROOM->countdown == 1, 140);
    }
    ask(&people[1], REQUEST_WAIT, 0);
    pass_time(20000);
    assert_true(!ROOM->is_called && ROOM->phase == ROOM_LOBBY);
}

TEST(a_seat_is_held_for_two_minutes_and_a_sleeper_keeps_their_place_in_line) {
    open_room("pong modern", 8);
    Person *ann = person_enters("Ann");
    Person *bob = person_enters("Bob");
    Person *cy = person_enters("Cy");
    person_reloads(ann);
    bob->is_running = false;
    pass_time(SEAT_HOLD - 2000);
    assert_true(seat_of(ann) == 0 && seat_of(bob) == 1 && seat_of(cy) == NO_SEAT);
    person_enters("Di");
    pass_time(6000);
    assert_int_equal(seat_of(cy), 1);
    bob->is_running = true;
    pass_time(3000);
    assert_true(seat_of(cy) == 1 && client_entry(&bob->client)->place_in_line == 1);
}

TEST(two_windows_are_two_players_unless_the_first_is_hidden) {
    open_room("pong doubles", 4);
    Person *first = person_enters("Ann");
    Person *second = person_opens_window(first, "Ann");
    assert_true(seat_of(first) == 0 && seat_of(second) == 1);
    client_attend(&first->client, ATTENTION_HIDDEN);
    pass_frames(5);
    assert_int_equal(seat_of(person_opens_window(first, "")), 0);
    assert_turned_away(first, "another window");
    assert_string_equal(ROOM->members[0].name, "Ann");
}

TEST(a_guest_dials_again_through_a_long_outage) {
    open_room("pong doubles to=99", 4);
    for (int i = 0; i < 4; i++) {
        person_enters("");
    }
    await_match();
    people[2].is_cut_off = true;
    pass_time(12000);
    assert_true(client_is_reconnecting(&people[2].client));
    pass_time(48000);
    people[2].is_cut_off = false;
    RUN_UNTIL(member_of(&people[2])->absence == PRESENT, 600);
    assert_true(seat_of(&people[2]) == 2 && people[2].client.matches == 1);
}

TEST(the_standings_last_across_turns_and_games) {
    open_room("pong modern to=1", 3);
    person_enters("Ann");
    person_enters("Bob");
    person_enters("Cy");
    finish_and_compare();
    uint32_t first_seed = client_setup(&people[0].client)->seed;
    assert_true(seat_of(&people[0]) == 0 && seat_of(&people[2]) == 1);
    ask(&people[1], REQUEST_START, 0);
    finish_and_compare();
    assert_int_equal(client_setup(&people[0].client)->seed, first_seed + 1);
    assert_true(seat_of(&people[1]) == 0 && seat_of(&people[2]) == 1);

    const Roster *roster = &people[2].client.roster;
    ask(&people[0], REQUEST_GAME, game_named("doubles"));
    assert_int_equal(roster->values[0], 1);
    ask(&people[0], REQUEST_GAME, game_named("duel"));
    assert_true(roster->phase == ROOM_LOBBY && roster->seat_count == 3);
    assert_string_equal(roster->title, "Nibbles duel");
    const RosterEntry *entries = roster->entries;
    assert_int_equal(entries[0].record.wins + entries[1].record.wins + entries[2].record.wins, 2);
    assert_int_equal(member_of(&people[0])->record.played, 2);
    ask(&people[1], REQUEST_PLAY, false);
    assert_null(roster_seated(roster, 0));
    ask(&people[0], REQUEST_START, 0);
    finish_and_compare();
    assert_int_equal(people[1].client.rollback.seat, NO_SEAT);
}

TEST(the_leader_alone_changes_options_and_the_level_and_seats_and_removes) {
    open_room("nibbles duel rules=2", 8);
    Person *ann = person_enters("Ann");
    Person *bob = person_enters("Bob");
    Person *cy = person_enters("Cy");
    uint8_t speed = mode_option_named(ROOM->setup.mode, "speed");
    ask(bob, REQUEST_REMOVE, member_of(cy)->arrival);
    ask(ann, REQUEST_SEATS, 2);
    ask(ann, REQUEST_LEVEL, 2);
    client_request(&ann->client, (Request){REQUEST_OPTION, 7, speed});
    client_request(&ann->client, (Request){REQUEST_OPTION, 999, speed});
    ask(ann, REQUEST_SEAT, member_of(cy)->arrival);
    assert_true(seat_of(cy) == 1 && client_entry(&bob->client)->place_in_line == 1);
    ask(ann, REQUEST_UNSEAT, member_of(ann)->arrival);
    assert_true(seat_of(bob) == 0 && seat_of(ann) == NO_SEAT);
    ask(ann, REQUEST_REMOVE, member_of(bob)->arrival);
    assert_turned_away(bob, "removed");
    assert_turned_away(person_opens_window(bob, "Not Bob"), "removed");
    ask(ann, REQUEST_START, 0);
    await_match();
    const Setup *setup = client_setup(&cy->client);
    assert_true(setup->values[speed] == 7 && setup->players[0] == PLAYER_NORMAL);
    assert_string_equal(setup->level->name, setup->game->levels[1].name);
}

TEST(an_idle_lobby_sends_only_a_ping_a_second) {
    open_room("pong modern", 8);
    Person *person = person_enters("Ann");
    size_t before = person->bytes;
    pass_time(60000);
    assert_in_range(person->bytes - before, 500, 620);
}

TEST(a_player_who_leaves_a_match_for_two_keeps_the_same_replay_as_the_rest) {
    open_room("pong modern", 2);
    simulated.weather.delay = 100;
    person_enters("Ann")->mashes = true;
    person_enters("Bob")->mashes = true;
    await_match();
    pass_frames(300);
    uint32_t steps = people[1].client.rollback.log.steps;
    client_leave(&people[1].client);
    RUN_UNTIL(people[0].client.roster.phase == ROOM_LOBBY, 60);
    assert_string_equal(people[0].client.roster.notice, "Bob has left");
    assert_true(steps > 100 && people[0].tape.steps == steps);
    person_enters("Cy");
    RUN_UNTIL(people[0].client.matches == 2, 260);
}

TEST(a_guest_that_dies_in_the_greeting_keeps_nobody_out) {
    open_room("pong modern", 2);
    person_enters("Ann");
    Person *dead = person_connects("Dead", ROOM_CODE, true);
    RUN_UNTIL(dead->client.is_linked, 60);
    dead->is_running = false;
    pass_frames(5);
    Person *next = person_enters("Bob");
    RUN_UNTIL(next->client.is_playing, 200);
    assert_int_equal(next->client.rollback.seat, 1);
}

TEST(sixteen_watch_and_never_fill_the_place_of_a_player) {
    open_room("pong doubles to=1", 4);
    Person *ann = person_enters("Ann");
    for (int i = 0; i < 16; i++) {
        person_connects("", ROOM_CODE, false);
        pass_frames(1);
    }
    assert_turned_away(person_connects("", ROOM_CODE, false), "full");
    ask(ann, REQUEST_PLAYERS, 5);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(person_enters("")->client.phase, CLIENT_ADMITTED);
    }
    assert_turned_away(&people[16], "full");
    assert_turned_away(person_connects("", ROOM_CODE, true), "full");
    assert_string_equal(ROOM->members[19].name, "Guest 20");
    finish_and_compare();
}

TEST(the_first_to_come_may_watch_however_many_are_expected) {
    open_room("pong modern", MAX_MEMBERS);
    Person *host = person_connects("Ann", ROOM_CODE, false);
    RUN_UNTIL(host->client.phase == CLIENT_ADMITTED, 20);
    assert_turned_away(person_connects("Bob", ROOM_CODE, false), "full");
}

TEST(names_stay_text_and_apart) {
    open_room("nibbles duel rules=2", 3);
    person_enters("a\033[2J\tb\nseed 1\xff");
    person_enters("Åsa");
    Person *third = person_enters("Åsa");
    RUN_UNTIL(third->client.is_playing, 200);
    const Setup *setup = client_setup(&third->client);
    assert_string_equal(setup->names[0], "a?[2J?b?seed 1?");
    assert_string_equal(setup->names[2], "Åsa 2");
}

// ## The listener
static Person *call_from(uint64_t source, const char *code) {
    Person *person = person_connects("", code, true);
    person->source = source;
    person_reloads(person);
    return person;
}

TEST(wrong_codes_slow_their_own_address_where_a_guest_waits_and_a_member_does_not) {
    open_room("pong modern", 8);
    Person *member = call_from(99, ROOM_CODE);
    for (int i = 0; i < 3; i++) {
        assert_turned_away(call_from(99, "guess"), "wrong code");
    }
    Person *neighbour = call_from(99, ROOM_CODE);
    Person *other = call_from(100, ROOM_CODE);
    person_reloads(member);
    pass_frames(20);
    assert_true(member->client.phase == CLIENT_ADMITTED && other->client.phase == CLIENT_ADMITTED);
    assert_true(neighbour->client.phase == CLIENT_CONNECTING && neighbour->client.is_held_back);
    RUN_UNTIL(neighbour->client.phase == CLIENT_ADMITTED, 150);
}

TEST(guesses_from_many_addresses_are_bounded_too) {
    open_room("pong modern", 2);
    Person *person = person_connects("", "guess", true);
    int answered = 0;
    for (uint32_t end = simulated.now + 60000; simulated.now < end; person->source++) {
        person_reloads(person);
        pass_frames(5);
        answered += person->client.phase == CLIENT_ENDED;
    }
    assert_in_range(answered, 140, 30 + 2 * 60);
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
                         .hello = {PROTOCOL_VERSION, .identity.window = simulated.count,
                                   .code = ROOM_CODE}});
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
    for (uint8_t kind = 0; kind <= PACKET_LINK; kind++) {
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
    assert_null(room_leader(ROOM));
}

TEST(whatever_passes_a_limit_is_closed_and_the_match_goes_on) {
    static const uint8_t zeros[MAX_CLIENT_PACKET_BYTES + 1];
    open_room("pong modern to=30", 2);
    person_enters("Ann");
    person_enters("Bob");
    await_match();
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
    say(person, (Packet){PACKET_INPUTS, ROOM_SERVER->match, .inputs = {{100000}}});
    assert_closed(person, CLOSED_NONSENSE);
    person = raw_member("chatty");
    for (int i = 0; i < MAX_PACKET_BURST + 20; i++) {
        say(person, (Packet){PACKET_ECHO});
    }
    assert_closed(person, CLOSED_FLOOD);
    person = raw_connection();
    say(person, (Packet){PACKET_HELLO, .hello = {PROTOCOL_VERSION + 1, .code = ROOM_CODE}});
    assert_closed(person, CLOSED_OTHER_VERSION);

    // A connection that says nothing hears nothing, and makes way for others.
    Person *first = raw_connection();
    for (int i = 0; i < HOST_LINKS / 2; i++) {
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
// The hellos are those of releases 1.0 and 1.1, which both know the reason numbered 4.
TEST(a_guest_of_an_earlier_release_is_told_that_the_versions_differ) {
    static const Slice hellos[] = {{"\x01secret", 7}, {"\x10\x02\x01\0\0\0\0\x06secretAnn", 17}};
    open_room("pong modern", 2);
    for (size_t i = 0; i < COUNT(hellos); i++) {
        Person *old = raw_connection();
        old->transport.send(&old->transport, 0, (const uint8_t *)hellos[i].at, hellos[i].length,
                            RELIABLE);
        assert_closed(old, 4);
    }
}

TEST(a_host_of_the_first_release_turns_us_away_and_we_say_why) {
    open_room("pong modern", 2);
    Person *person = person_connects("Ann", ROOM_CODE, true);
    person->is_running = false;
    pass_frames(2);
    connection_close(&simulated.server.listener.links[0].connections[person->link], 4);
    person->is_running = true;
    assert_turned_away(person, "another version");
}

// ## Many rooms
TEST(a_room_is_small_and_its_log_grows_with_its_match) {
    open_room("pong modern to=99", 2);
    person_enters("Ann")->mashes = true;
    person_enters("Bob")->mashes = true;
    await_match();
    pass_frames(5000);
    assert_in_range(server_log()->capacity, 5000, 2 * 5000);
    assert_in_range(sizeof(RoomServer) - sizeof(AiState[MAX_SEATS]), 0, 8192);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_match_starts_when_enough_have_come),
        cmocka_unit_test(only_the_leader_starts_early_and_computers_fill_the_seats),
        cmocka_unit_test(no_match_starts_while_a_player_is_hidden_or_in_a_dialog_or_says_wait),
        cmocka_unit_test(a_seat_is_held_for_two_minutes_and_a_sleeper_keeps_their_place_in_line),
        cmocka_unit_test(two_windows_are_two_players_unless_the_first_is_hidden),
        cmocka_unit_test(a_guest_dials_again_through_a_long_outage),
        cmocka_unit_test(the_standings_last_across_turns_and_games),
        cmocka_unit_test(the_leader_alone_changes_options_and_the_level_and_seats_and_removes),
        cmocka_unit_test(an_idle_lobby_sends_only_a_ping_a_second),
        cmocka_unit_test(a_player_who_leaves_a_match_for_two_keeps_the_same_replay_as_the_rest),
        cmocka_unit_test(a_guest_that_dies_in_the_greeting_keeps_nobody_out),
        cmocka_unit_test(sixteen_watch_and_never_fill_the_place_of_a_player),
        cmocka_unit_test(the_first_to_come_may_watch_however_many_are_expected),
        cmocka_unit_test(names_stay_text_and_apart),
        cmocka_unit_test(
            wrong_codes_slow_their_own_address_where_a_guest_waits_and_a_member_does_not),
        cmocka_unit_test(guesses_from_many_addresses_are_bounded_too),
        cmocka_unit_test(a_connection_may_open_with_any_kind_of_packet_and_is_not_let_in),
        cmocka_unit_test(whatever_passes_a_limit_is_closed_and_the_match_goes_on),
        cmocka_unit_test(a_guest_of_an_earlier_release_is_told_that_the_versions_differ),
        cmocka_unit_test(a_host_of_the_first_release_turns_us_away_and_we_say_why),
        cmocka_unit_test(a_room_is_small_and_its_log_grows_with_its_match),
    };
    return cmocka_run_group_tests_name("room", tests, NULL, NULL);
}
