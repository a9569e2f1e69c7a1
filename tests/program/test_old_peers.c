// Today's program against a real one of the first release, which the build takes from git.
#include <unistd.h>

#include "support/hosting.h"

#define OLD "$ROOT/" BUILD "/release/build/twobit"

static Terminal *old, *new;

static void need_release(void) {
    if (access(BUILD "/release/build/twobit", X_OK) != 0) {
        print_message("Skipped: this checkout's history lacks the first release.\n");
        skip();
    }
}

static void old_hosts(const char *options) {
    need_release();
    uint16_t port = free_port();
    old = in_terminal("exec " OLD " host %s --bind 127.0.0.1 --port %u --code abc --record old",
                      options, port);
    await(old, "twobit join");
    new = open_guest(open_relay(port, 0, 30), "host");
    await(old, "You are player 1");
    await(new, "You are player 2");
}

static Terminal *old_joins(uint16_t port) {
    return in_terminal("exec " OLD " join 127.0.0.1:%u --code abc --record old", port);
}

static void new_hosts(const char *options) {
    need_release();
    new = open_host(options);
    old = old_joins(open_relay(host_port, 0, 30));
    await(new, "You are player 1");
    await(old, "You are player 2");
}

static void play_pause_and_play_again(void) {
    relay_weather->loss = 15;
    type(old, "p");
    await(new, "Paused");
    type(new, "p");
    await_gone(old, "Paused");
    type(old, "wwwwwwww");
    type(new, "ssssssss");
    await(old, "Rematch");
    await(new, "Rematch");
    await_same_replays("old", "host", "pong p");
    type(old, "\r");
    await_gone(new, "Rematch");
    await_changes(new, 10);
    relay_weather->loss = 0;
}

TEST(an_old_host_is_joined) {
    old_hosts("pong --to 1");
    play_pause_and_play_again();
    type(new, "q");
    assert_int_equal(await_exit(new), 0);
    await(old, "the other player has left");
    await_same_replays("old", "host", "pong");
}

TEST(an_old_guest_is_hosted_and_then_a_new_one) {
    new_hosts("pong --to 1");
    play_pause_and_play_again();
    type(old, "q");
    await(new, "The other player has left");
    await_same_replays("old", "host", "pong");
    await(open_guest(host_port, "Bob"), "You are player 2");
}

TEST(a_duel_with_an_old_guest_falls_back_to_the_first_rules) {
    new_hosts("nibbles --level $ROOT/tests/samples/level-1.nsnake");
    type(new, "w");
    await(old, "Round to P");
    type(new, "q");
    await(old, "the other player has left");
    await_same_replays("old", "host", "nibbles unfinished");
    EXPECT_TEXT(contents(at_home("host"), NULL), "rules 1\n");
}

TEST(a_mismatch_stops_the_match_and_keeps_the_replay) {
    old_hosts("pong");
    relay_weather->alters = true;
    type(new, "wwww");
    await(old, "checksum mismatch");
    await(new, "checksum mismatch");
    EXPECT_TEXT(run("twobit replay --check host")->out, "pong unfinished");
}

TEST(where_they_cannot_play_the_newer_side_says_why) {
    need_release();
    new = open_host("nibbles --players 3");
    assert_turned_away(old_joins(host_port), "another version");
    await(new, "An older twobit");
    await(new, "for two");
    new = open_host("nibbles --power-ups");
    assert_turned_away(old_joins(host_port), "another version");
    await(new, "options");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NETWORK_TEST(an_old_host_is_joined),
        NETWORK_TEST(an_old_guest_is_hosted_and_then_a_new_one),
        NETWORK_TEST(a_duel_with_an_old_guest_falls_back_to_the_first_rules),
        NETWORK_TEST(a_mismatch_stops_the_match_and_keeps_the_replay),
        NETWORK_TEST(where_they_cannot_play_the_newer_side_says_why),
    };
    return cmocka_run_group_tests_name("program: old peers", tests, NULL, NULL);
}
