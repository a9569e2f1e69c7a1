// Real terminals that play each other on loopback.
#include <signal.h>
#include <time.h>

#include "support/hosting.h"
#include "support/menus.h"

static Terminal *host, *guest;

static void begin_match(const char *options, int loss, int delay) {
    host = open_host(options);
    uint16_t port = open_relay(host_port, 0, delay);
    guest = open_guest(port, "Bob");
    await(host, "You are player 1");
    await(guest, "You are player 2");
    relay_weather->loss = loss;
}

static long round_trip_on(Terminal *terminal) {
    const char *words = strstr(screen_of(terminal), "round trip");
    return words != NULL ? strtol(words + 10, NULL, 10) : 0;
}

// ## Matches
TEST(a_match_over_a_lossy_link_pauses_ends_and_is_played_again) {
    begin_match("pong --to 1 --seed 4", 20, 70);
    type(guest, "p");
    await(host, "Bob pressed pause");
    await(guest, "Paused");
    AWAIT(host, round_trip_on(host) > 100);
    type(host, "p");
    await_gone(guest, "Paused");
    type(host, "ssssssss");
    await(host, "1 win");
    await(guest, "1 win");
    await_same_replays("host", "Bob", "pong p");
    EXPECT_TEXT(contents(at_home("Bob"), NULL), "name p1 Ann\nname p2 Bob\n");
    choose(guest, "Rematch");
    await_gone(host, "Rematch");
    await_changes(host, 10);
    relay_weather->loss = 0;
    type(host, "q");
    assert_int_equal(await_exit(host), 0);
    await(guest, "The host has left");
    await_same_replays("host", "Bob", "pong");
}

TEST(the_goodbye_and_the_last_frames_outlast_an_outage) {
    begin_match("pong --to 99", 0, 150);
    await_changes(guest, 10);
    relay_weather->down_until = milliseconds() + 700;
    type(host, "q");
    await(guest, "The host has left");
    await_same_replays("host", "Bob", "pong unfinished");
}

TEST(a_guest_that_slept_through_the_goodbye_still_finds_it) {
    begin_match("pong --to 99", 0, 0);
    kill(guest->pid, SIGSTOP);
    type(host, "q");
    assert_int_equal(await_exit(host), 0);
    kill(guest->pid, SIGCONT);
    await(guest, "The host has left");
}

TEST(a_duel_is_played_on_the_level_of_the_host_which_the_guest_keeps) {
    begin_match("nibbles --level $ROOT/tests/samples/level-1.nsnake --speed 9", 0, 20);
    await_changes(guest, 6);
    type(guest, "p");
    choose(guest, "Keep this level");
    await(guest, "Kept as tworooms-");
    EXPECT_TEXT(run("twobit level " DATA "levels/tworooms-*")->out, "Two rooms");
    type(guest, "q");
    assert_int_equal(await_exit(guest), 0);
    await(host, "Bob has left");
    await_same_replays("host", "Bob", "nibbles unfinished");
}

TEST(a_round_goes_to_a_name) {
    begin_match("nibbles --walls --speed 9", 0, 0);
    AWAIT(guest, (type(host, "w"), strstr(screen_of(guest), "Round to Ann") ||
                                       strstr(screen_of(guest), "Round to Bob")));
}

TEST(silence_pauses_a_match_for_two_until_the_player_is_back) {
    begin_match("pong --to 99", 100, 0);
    await(host, "Bob is not answering: waiting");
    await(host, "Let a computer play");
    await(guest, "No word from the host: dialling again");
    relay_weather->loss = 0;
    await(host, "Resume");
    choose(guest, "Resume");
    await(host, "round trip");
    await(guest, "round trip");
    await_changes(guest, 10);
}

// A later release must take this file as it is.
TEST(a_secret_that_is_there_is_kept) {
    const char *secret = "twobit secret 1\n01234567\n89abcdef\n00000000\nffffffff\n";
    run("mkdir -p " DATA);
    put_file(DATA "secret", secret);
    open_host("pong --players 4");
    await(open_guest(host_port, "Bob"), "Bob (you)");
    assert_string_equal(run("cat " DATA "secret")->out, secret);
}

TEST(a_host_that_stalls_keeps_its_guests) {
    begin_match("pong --to 99", 0, 0);
    kill(host->pid, SIGSTOP);
    for (int64_t end = milliseconds() + 6500; milliseconds() < end;) {
        pass(50);
    }
    await(guest, "dialling again");
    kill(host->pid, SIGCONT);
    await(guest, "You are player 2");
}

TEST(a_computer_stands_in_for_a_killed_player_until_they_join_again) {
    host = open_host("pong --players 3 --to 99");
    guest = open_guest(host_port, "Bob");
    await(host, "Waiting for 1 more player");
    Terminal *third = open_guest(host_port, "Cy");
    await(third, "You are player 3");
    kill(third->pid, SIGKILL);
    await(guest, "Cy is not answering: a computer plays");
    third = open_guest(host_port, "Cy");
    await(third, "You are player 3");
    await(guest, "You are player 2");
    await_changes(third, 20);
    assert_string_equal(run("stat -c %%a " DATA "secret")->out, "600\n");
    type(host, "q");
    await_same_replays("host", "Cy", "pong");
    await_same_replays("host", "Bob", "pong");
}

TEST(the_host_changes_the_game_and_starts_with_computers_and_a_name_is_typed) {
    host = open_host("pong --players 4");
    guest = open_guest(host_port, "Bob");
    await(guest, "Waiting for 2 more players");
    choose(guest, "Change name");
    await(guest, "Your name");
    type(guest, "by q\r");
    await(host, "Bobby q");
    choose(host, "Options");
    for (int tries = 0; strstr(screen_of(guest), "Nibbles duel") == NULL; tries++) {
        char title[32];
        EXPECT(tries < 6, "no duel is offered");
        snprintf(title, sizeof title, "%.18s", strstr(screen_of(guest), "─ Pong"));
        point_at(host, "Game");
        type(host, "\033OC");
        await_gone(guest, title);
    }
    point_at(host, "Speed");
    type(host, "\033OC");
    choose(host, "Back");
    choose(host, "Start with computers");
    await(guest, "You are player 2");
    type(host, "p");
    choose(host, "End match");
    await(guest, "Waiting for 2 more players");
    EXPECT_TEXT(contents(at_home("Bob"), NULL), "players human human normal normal");
}

TEST(escape_asks_before_leaving_and_a_taken_name_is_told) {
    host = open_host("pong --to 99");
    guest = open_guest(host_port, "ann");
    await(guest, "You are player 2");
    type(guest, "\033");
    await(guest, "That ends the match");
    await(host, "ann 2 is in a menu");
    choose(guest, "Stay");
    await(guest, "Resume");
    type(host, "\033");
    await(host, "the room will end");
    choose(host, "End match");
    await(guest, "Your name was taken: you are ann 2");
    choose(host, "Standings");
    await(host, "Choose someone");
    choose(host, "ann 2");
    choose(host, "Remove");
    choose(host, "Remove for good");
    await(guest, "The leader has removed you");
}

TEST(a_program_in_the_hosts_seat_plays_a_guest) {
    host = open_host("pong --to 1 --p1 'exec:while read line; do echo U; done' --move-time 60000");
    guest = open_guest(host_port, "Bob");
    await(host, "You are watching");
    await(guest, "Rematch");
    await_same_replays("host", "Bob", "pong p");
    EXPECT_TEXT(contents(at_home("Bob"), NULL), "players program human");
}

TEST(a_guest_joins_from_the_menu) {
    char keys[64];
    host = open_host("pong");
    guest = twobit("");
    choose(guest, "Pong");
    choose(guest, "Join");
    await(guest, "Address");
    snprintf(keys, sizeof keys, "127.0.0.1:%u\rabc\r", host_port);
    type(guest, keys);
    await(guest, "You are player 2");
}

// ## What must not matter
TEST(the_wall_clock_may_step) {
    const char *faked = "LD_PRELOAD=$(echo /usr/lib/*/faketime/libfaketimeMT.so.1) "
                        "FAKETIME_TIMESTAMP_FILE=$HOME/offset FAKETIME_NO_CACHE=1 "
                        "FAKETIME_DONT_FAKE_MONOTONIC=1";
    put_file("offset", "-3600\n");
    assert_in_range(time(NULL) - strtol(run("%s date +%%s", faked)->out, NULL, 10), 3500, 3700);
    host = in_terminal("%s exec $ROOT/" BUILD "/twobit host pong --to 99 --bind 127.0.0.1 --port 0 "
                       "--code abc",
                       faked);
    guest = in_terminal("%s exec $ROOT/" BUILD "/twobit join 127.0.0.1:%u --code abc", faked,
                        await_port(host));
    await(guest, "You are player 2");
    const char *const offsets[] = {"-3601\n", "-90000\n", "+90000\n"};
    for (size_t i = 0; i < COUNT(offsets); i++) {
        put_file("offset", offsets[i]);
        type(guest, "p");
        await(host, "Paused");
        type(host, "p");
        await_gone(guest, "Paused");
    }
    await(host, "You are player 1");
    assert_null(strstr(host->output, "is back"));
}

TEST(a_guest_whose_output_is_stopped_stays_in_the_match) {
    host = open_host("pong --to 2 --seed 4");
    guest = open_guest(host_port, "Bob");
    await(guest, "You are player 2");
    tcflow(guest->slave, TCOOFF);
    type(host, "ssssssss");
    await(host, "Rematch");
    await_same_replays("host", "Bob", "pong p");
}

// ## Refusals
TEST(a_wrong_code_is_turned_away_and_its_case_does_not_matter) {
    open_host("pong");
    assert_turned_away(in_terminal("exec twobit join 127.0.0.1:%u --code no", host_port),
                       "wrong code");
    assert_turned_away(in_terminal("exec twobit join ws://127.0.0.1:%u/#join=no", host_port),
                       "wrong code");
    await(in_terminal("exec twobit join 127.0.0.1:%u --code ABC", host_port), "You are player 2");
}

TEST(no_host_and_a_port_in_use_and_a_bad_name_each_say_so) {
    char command[128];
    Terminal *impatient = open_guest(free_port(), "a");
    Terminal *patient = open_guest(free_port(), "b");
    await(impatient, "Joining");
    type(impatient, "q");
    assert_int_equal(await_exit(impatient), 0);
    open_host("pong");
    snprintf(command, sizeof command, "twobit host pong --bind 127.0.0.1 --port %u", host_port);
    assert_refused(command, "the port is in use");
    // No resolver would be asked for a name with an empty label.
    assert_refused("twobit join no..such --code a", "does not resolve");
    assert_refused("twobit join '[::1' --code a", "must be a name or an address");
    assert_refused("twobit join 127.0.0.1:65536 --code a", "from 1 to 65535");
    assert_refused("twobit join 127.0.0.1 --code 'a b'", "--code");
    assert_turned_away(in_terminal("exec twobit join 127.0.0.1:%u", host_port), "asks for a code");
    assert_refused("twobit join 127.0.0.1 --code a --name 123456789012345678901234567890123",
                   "at most 32");
    assert_turned_away(patient, "no host answers");
}

TEST(nothing_listens_unless_the_user_hosts) {
    Terminal *terminal = twobit("pong");
    await(terminal, "quit");
    const Run *result = run("ls -l /proc/%d/fd", terminal->pid);
    EXPECT_TEXT(result->out, "/dev/pts");
    assert_null(strstr(result->out, "socket"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NETWORK_TEST(a_match_over_a_lossy_link_pauses_ends_and_is_played_again),
        NETWORK_TEST(the_goodbye_and_the_last_frames_outlast_an_outage),
        NETWORK_TEST(a_guest_that_slept_through_the_goodbye_still_finds_it),
        NETWORK_TEST(a_duel_is_played_on_the_level_of_the_host_which_the_guest_keeps),
        NETWORK_TEST(a_round_goes_to_a_name),
        NETWORK_TEST(silence_pauses_a_match_for_two_until_the_player_is_back),
        NETWORK_TEST(a_computer_stands_in_for_a_killed_player_until_they_join_again),
        NETWORK_TEST(the_host_changes_the_game_and_starts_with_computers_and_a_name_is_typed),
        NETWORK_TEST(a_secret_that_is_there_is_kept),
        NETWORK_TEST(a_host_that_stalls_keeps_its_guests),
        NETWORK_TEST(escape_asks_before_leaving_and_a_taken_name_is_told),
        NETWORK_TEST(a_program_in_the_hosts_seat_plays_a_guest),
        NETWORK_TEST(a_guest_joins_from_the_menu),
        NETWORK_TEST(the_wall_clock_may_step),
        NETWORK_TEST(a_guest_whose_output_is_stopped_stays_in_the_match),
        NETWORK_TEST(a_wrong_code_is_turned_away_and_its_case_does_not_matter),
        NETWORK_TEST(no_host_and_a_port_in_use_and_a_bad_name_each_say_so),
        NETWORK_TEST(nothing_listens_unless_the_user_hosts),
    };
    return cmocka_run_group_tests_name("program: network", tests, NULL, NULL);
}
