// The lobby and the door, over simulated links.
#include "support/testing.h"

#include "support/setups.h"
#include "support/simulated_room.h"

static Person *const people = simulated.people;
static const Room *const room = &simulated.host.room;

static void open_room(const char *game, uint8_t players) {
    Setup setup = setup_of(game, 1);
    memset(setup.players, PLAYER_NONE, MAX_SEATS);
    simulate_room(&setup, players, CLEAR_WEATHER);
}

static void ask(Person *person, uint8_t request, uint8_t value) {
    guest_request(&person->guest, request, value);
    pass_frames(10);
}

static void assert_turned_away(Person *person, const char *reason) {
    RUN_UNTIL(person->guest.phase == GUEST_ENDED, 60);
    EXPECT_TEXT(person->guest.reason, reason);
    assert_true(person->guest.has_failed);
}

// ## The lobby
TEST(the_match_starts_when_enough_have_come) {
    open_room("nibbles duel rules=2", 3);
    person_enters("Ann");
    person_calls("Onlooker", ROOM_CODE, false);
    person_enters("Bob");
    pass_frames(60);
    const Roster *roster = &people[0].guest.roster;
    assert_true(roster->phase == ROOM_LOBBY && roster->seat_count == 3 && roster->entry_count == 4);
    assert_string_equal(roster->entries[1].name, "Bob");
    assert_int_equal(roster->entries[2].presence, PRESENCE_EMPTY);
    assert_in_range(roster->entries[1].round_trip, 10, 40);
    person_enters("Cy");
    RUN_UNTIL(people[1].guest.is_playing, 30);
    assert_string_equal(guest_setup(&people[1].guest)->names[2], "Cy");
}

TEST(only_the_leader_starts_early_and_computers_fill_the_seats) {
    open_room("pong doubles", 4);
    person_enters("Ann");
    person_enters("Bob");
    ask(&people[1], REQUEST_START, 0);
    assert_int_equal(room->phase, ROOM_LOBBY);
    ask(&people[0], REQUEST_START, 0);
    assert_memory_equal(guest_setup(&people[1].guest)->players,
                        ((uint8_t[]){PLAYER_HUMAN, PLAYER_HUMAN, PLAYER_NORMAL, PLAYER_NORMAL}), 4);
}

TEST(the_tally_lasts_across_rematches_and_games_and_a_watcher_takes_a_free_seat) {
    open_room("pong modern to=1", 2);
    person_enters("Ann");
    person_enters("Bob");
    person_enters("Cy");
    finish_and_compare();
    uint32_t first_seed = guest_setup(&people[0].guest)->seed;
    ask(&people[1], REQUEST_REMATCH, 0);
    assert_int_equal(guest_setup(&people[0].guest)->seed, first_seed + 1);
    finish_and_compare();
    const Roster *roster = &people[2].guest.roster;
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
    assert_true(people[1].guest.rollback.seat == NO_SEAT && people[2].guest.rollback.seat == 2);
    finish_and_compare();
}

TEST(a_player_who_leaves_a_match_for_two_keeps_the_same_replay_as_the_rest) {
    open_room("pong modern", 2);
    simulated.weather.delay = 100;
    person_enters("Ann")->mashes = true;
    person_enters("Bob")->mashes = true;
    pass_frames(300);
    uint32_t steps = people[1].guest.rollback.timeline.steps;
    guest_leave(&people[1].guest);
    RUN_UNTIL(people[0].guest.roster.phase == ROOM_LOBBY, 60);
    assert_string_equal(people[0].guest.roster.notice, "Bob has left");
    assert_true(steps > 100 && people[0].tape.steps == steps);
    person_enters("Cy");
    RUN_UNTIL(people[0].guest.matches == 2, 60);
}

TEST(a_guest_that_dies_in_the_greeting_keeps_nobody_out) {
    open_room("pong modern", 2);
    person_enters("Ann");
    Person *dead = person_calls("Dead", ROOM_CODE, true);
    RUN_UNTIL(dead->guest.is_linked, 60);
    dead->is_running = false;
    pass_frames(5);
    Person *next = person_enters("Bob");
    RUN_UNTIL(next->guest.is_playing, 30);
    assert_int_equal(next->guest.rollback.seat, 1);
}

TEST(sixteen_watch_and_the_next_is_turned_away) {
    open_room("pong doubles to=1", 4);
    for (int i = 0; i < MAX_SEATS + MAX_WATCHERS; i++) {
        assert_int_equal(person_enters("")->guest.phase, GUEST_ADMITTED);
    }
    assert_turned_away(person_calls("", ROOM_CODE, true), "full");
    assert_string_equal(people[0].guest.roster.entries[19].name, "Guest 20");
    finish_and_compare();
}

TEST(names_stay_text_and_apart) {
    open_room("nibbles duel rules=2", 3);
    person_enters("a\033[2J\tb\nseed 1\xff");
    person_enters("Åsa");
    Person *third = person_enters("Åsa");
    RUN_UNTIL(third->guest.is_playing, 30);
    const Setup *setup = guest_setup(&third->guest);
    assert_string_equal(setup->names[0], "a?[2J?b?seed 1?");
    assert_string_equal(setup->names[2], "Åsa 2");
}

// ## The door
TEST(wrong_codes_are_slowed_but_a_member_still_gets_back_in) {
    open_room("pong modern", 2);
    Person *member = person_enters("Ann");
    for (int i = 0; i < 3; i++) {
        assert_turned_away(person_calls("", "guess", true), "wrong code");
    }
    assert_turned_away(person_calls("", ROOM_CODE, true), "too many wrong codes");
    person_reloads(member);
    RUN_UNTIL(member->guest.phase == GUEST_ADMITTED, 20);
    pass_frames(120);
    assert_int_equal(person_enters("Bob")->guest.phase, GUEST_ADMITTED);
}

static Person *raw_caller(void) {
    Person *person = person_with_no_guest();
    person->transport.dial(&person->transport);
    pass_frames(2);
    return person;
}

static void say(Person *person, Packet packet) {
    packet_send(&packet, &person->transport, 0, RELIABLE);
}

static Person *raw_member(const char *name) {
    Person *person = raw_caller();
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

TEST(a_caller_may_open_with_any_kind_of_packet_and_is_not_let_in) {
    open_room("pong modern", 2);
    for (uint8_t kind = PACKET_V1_HELLO; kind <= PACKET_END; kind++) {
        Packet packet = {kind};
        packet.roster.entry_count = kind == PACKET_ROSTER;
        uint8_t bytes[MAX_PACKET_BYTES];
        uint32_t length = packet_encode(&packet, bytes);
        memset(&packet, 0xA5, sizeof packet);
        if (packet_decode(&packet, bytes, length)) {
            assert_int_equal(packet.text.length, 0);
            say(raw_caller(), packet);
            pass_frames(10);
        }
    }
    assert_null(room_leader(&simulated.host.room));
}

TEST(whatever_passes_a_limit_is_closed_and_the_match_goes_on) {
    static const uint8_t zeros[MAX_GUEST_PACKET_BYTES + 1];
    open_room("pong modern to=30", 2);
    person_enters("Ann");
    person_enters("Bob");
    pass_frames(30);
    uint32_t behind = simulated.host.door.clock.now -
                      host_timeline()->confirmed_frames * FRAME_MICROSECONDS / 1000;

    assert_closed(raw_member("a name of thirty-three bytes, yes"), CLOSED_BAD_NAME);
    Person *person = raw_member("large");
    person->transport.send(&person->transport, 0, zeros, sizeof zeros, RELIABLE);
    assert_closed(person, CLOSED_FLOOD);
    person = raw_member("nonsense");
    person->transport.send(&person->transport, 0, zeros, 3, RELIABLE);
    assert_closed(person, CLOSED_NONSENSE);
    person = raw_member("liar");
    say(person, (Packet){PACKET_INPUTS, simulated.host.match, .inputs = {{100000}}});
    assert_closed(person, CLOSED_NONSENSE);
    person = raw_member("chatty");
    for (int i = 0; i < MAX_PACKET_BURST + 20; i++) {
        say(person, (Packet){PACKET_ECHO});
    }
    assert_closed(person, CLOSED_FLOOD);
    person = raw_caller();
    say(person, (Packet){PACKET_HELLO, .hello = {PROTOCOL_VERSION + 1, false, 0, ROOM_CODE}});
    assert_closed(person, CLOSED_OTHER_VERSION);

    // A caller who says nothing hears nothing, and makes way for others.
    Person *first = raw_caller();
    for (int i = 0; i < MAX_CALLERS; i++) {
        person = raw_caller();
    }
    assert_closed(first, CLOSED_SILENT);
    pass_frames(5 * 60);
    int packets = 0;
    assert_int_equal(closing_reason(person, &packets), CLOSED_SILENT);
    assert_int_equal(packets, 0);

    uint32_t played = host_timeline()->confirmed_frames * FRAME_MICROSECONDS / 1000;
    assert_in_range(simulated.host.door.clock.now - played + 50 - behind, 0, 100);
    finish_and_compare();
}

// ## Version 1
TEST(a_setup_falls_back_to_the_first_rules_only_if_they_can_play_it) {
    static const char *const playable[] = {"pong modern to=3", "nibbles duel rules=2",
                                           "nibbles duel rules=2 speed=4 field=3"};
    static const char *const newer[] = {"pong doubles", "nibbles duel power-ups=on",
                                        "nibbles duel rules=2 field=24"};
    Setup old;
    for (size_t i = 0; i < COUNT(playable); i++) {
        Setup setup = setup_of(playable[i], 1);
        const char *why = version_1_setup(&setup, &old);
        EXPECT(why == NULL, "%s: %s", playable[i], why);
        assert_true(old.mode->rules_version == 1 && old.level == setup.level);
        assert_true(i % 2 == 1 || old.values[0] == setup.values[0]);
    }
    for (size_t i = 0; i < COUNT(newer); i++) {
        Setup setup = setup_of(newer[i], 1);
        assert_non_null(version_1_setup(&setup, &old));
    }
}

TEST(pads_of_version_1_that_cannot_be_are_refused) {
    static Rollback rollback;
    const V1Pads lies[] = {{.acknowledged = 1},
                           {.first = 1},
                           {.count = V1_MAX_PREDICTION + 1},
                           {.check = {16}},
                           {.first = UINT32_MAX, .count = 2}};
    Setup setup = setup_of("pong modern p2=human", 1);
    rollback_start(&rollback, &setup, 0, (Recorder){0}, true);
    assert_true(version_1_read(&(Version1){0}, &rollback, &(V1Pads){0}));
    for (size_t i = 0; i < COUNT(lies); i++) {
        assert_false(version_1_read(&(Version1){0}, &rollback, &lies[i]));
    }
}

TEST(an_old_guest_that_dies_in_the_greeting_keeps_nobody_out) {
    open_room("pong modern", 2);
    person_enters("Ann");
    Person *old = raw_caller();
    int packets = 0;
    say(old, (Packet){PACKET_V1_HELLO, .text = slice_of(ROOM_CODE)});
    pass_frames(5);
    assert_true(closing_reason(old, &packets) == -1 && packets == 1);
    Person *next = person_enters("Bob");
    RUN_UNTIL(next->guest.is_playing, 30);
    say(old, (Packet){PACKET_V1_READY});
    assert_closed(old, CLOSED_FULL);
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
        cmocka_unit_test(a_caller_may_open_with_any_kind_of_packet_and_is_not_let_in),
        cmocka_unit_test(whatever_passes_a_limit_is_closed_and_the_match_goes_on),
        cmocka_unit_test(a_setup_falls_back_to_the_first_rules_only_if_they_can_play_it),
        cmocka_unit_test(pads_of_version_1_that_cannot_be_are_refused),
        cmocka_unit_test(an_old_guest_that_dies_in_the_greeting_keeps_nobody_out),
    };
    return cmocka_run_group_tests_name("room", tests, NULL, NULL);
}
