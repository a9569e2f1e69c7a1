// Terminals on a real `twobit serve`: the Online screen, its tables, and what outlasts a disaster.
#include <signal.h>
#include <sys/resource.h>

#include "support/hosting.h"
#include "support/menus.h"

// Each has a home of their own, and so a secret of their own.
static Terminal *join_as(const char *name, const char *home, const char *code) {
    return in_terminal(
        "mkdir -p %s; HOME=$PWD/%s exec twobit join 127.0.0.1:%u --code %s --name %s", home, home,
        host_port, code, name);
}

static Terminal *comes(const char *name) {
    char greeting[64];
    Terminal *terminal = join_as(name, name, "abc");
    sprintf(greeting, "You are %s.", name);
    await_words(terminal, greeting);
    return terminal;
}

static void open_table(Terminal *terminal, int level) {
    choose(terminal, "Tables");
    await_words(terminal, "Nibbles daily");
    type(terminal, "\033[C\033[C\033[C");
    point_at(terminal, "Level");
    for (int i = 1; i < level; i++) {
        type(terminal, "\033[C");
    }
    await_words(terminal, level == 1 ? "1: Picnic" : "5: Pantry");
}

// On the fifth level an apple lies straight ahead, and then a wall.
static void crash_with_one_apple(Terminal *terminal, const char *button) {
    choose(terminal, button);
    await_words(terminal, "Lives");
    for (int tries = 0; !shows_words(terminal, "Game over"); tries++) {
        expect_on_screen(terminal, tries < 200, "the game ends");
        type(terminal, "d");
        pass(100);
    }
}

TEST(two_terminals_meet_in_a_quick_match_and_go_back_to_the_online_screen) {
    Terminal *server = open_serve("--code abc");
    Terminal *ann = comes("Ann");
    Terminal *bob = comes("Bob");
    choose(ann, "Quick match Nibbles");
    await_words(ann, "Looking for another player");
    choose(bob, "Quick match Nibbles: 1 waiting");
    await_words(bob, "You are player 2");
    Terminal *cy = comes("Cy");
    choose(cy, "Ann's match");
    choose(cy, "Watch");
    await_words(cy, "You are watching");
    type(bob, "\033");
    choose(bob, "Leave");
    await_words(bob, "You are Bob. 2 others are here.");
    await_words(ann, "Bob has left");
    choose(ann, "New rival");
    choose(bob, "Quick match Nibbles: 1 waiting");
    await_words(bob, "You are player 2");
    stop_serve(server);
    await_words(bob, "stopped");
    assert_null(strstr(strstr(server->output, "listening"), "abc"));
}

// Resting paddles soon miss.
TEST(a_result_gives_the_rating) {
    open_serve("--code abc");
    Terminal *ann = comes("Ann");
    Terminal *bob = comes("Bob");
    choose(ann, "New room");
    choose(ann, "Open the room");
    choose(ann, "Options");
    point_at(ann, "Play to");
    type(ann, "2");
    choose(ann, "Back");
    choose(bob, "Ann's room");
    choose(bob, "Join");
    await_words(ann, "You are player 1");
    for (int tries = 0; !shows_words(ann, "Rating ("); tries++) {
        expect_on_screen(ann, tries < 900, "a result");
        type(ann, "w");
        type(bob, "w");
        pass(100);
    }
    await_words(bob, "Rating (");
    assert_true(shows_words(ann, "(1 of 2)") == shows_words(ann, "You win"));
    assert_true(shows_words(bob, "(1 of 2)") == shows_words(bob, "You win"));
}

TEST(an_unlisted_room_has_a_code_and_a_taken_name_leads_to_a_second_device) {
    char code[64];
    open_serve("--public");
    Terminal *ann = comes("Ann");
    choose(ann, "Your name");
    choose(ann, "Add a device");
    await_words(ann, "Code ");
    const char *shown = strstr(screen_of(ann), "Code ");
    assert_int_equal(sscanf(shown, "Code %4s %4s", code, &code[4]), 2);

    Terminal *phone = join_as("ann", "phone", "''");
    await_words(phone, "Somebody here is called ann already");
    choose(phone, "Done");
    await_words(phone, "Type the name");
    type(phone, "Ann\r");
    await_words(phone, "called Ann already");
    type(phone, " Q");
    await_words(phone, "Your name Ann Q");
    choose(phone, "Use a code");
    await_words(phone, "Its code");
    type(phone, code);
    type(phone, "\r\r");
    await_words(phone, "You are Ann.");
    await_words(ann, "now yours too");
    choose(ann, "Back");

    choose(ann, "New room");
    choose(ann, "Open to");
    await_words(ann, "its link only");
    choose(ann, "Open the room");
    await_words(ann, "Waiting for 1 more player");
    assert_int_equal(sscanf(strstr(screen_of(ann), "#join="), "#join=%13[a-z0-9.]", code), 1);
    assert_int_equal(strlen(code), 13);
    await_words(join_as("Bob", "Bob", code), "You are player 2");
    assert_false(shows_words(phone, "Ann's room"));
}

TEST(a_game_enters_its_table_outlasts_kill_9_and_can_be_watched_and_raced) {
    char again[64];
    Terminal *server = open_serve("--code abc");
    Terminal *ann = comes("Ann");
    open_table(ann, 5);
    await_words(ann, "not that a person played it");
    crash_with_one_apple(ann, "Play it");
    await_words(ann, "Server place 1 of 1");
    kill(server->pid, SIGKILL);
    await_exit(server);
    sprintf(again, "--code abc --port %u", host_port);
    open_serve(again);

    Terminal *bob = comes("Bob");
    open_table(bob, 5);
    choose(bob, "1. Ann");
    choose(bob, "Watch");
    await_words(bob, "Replay: step");
    type(bob, "\033");
    choose(bob, "1. Ann");
    crash_with_one_apple(bob, "Race its ghost");
    await_words(bob, "A tie at");
    await_words(bob, "Server place 2 of 2");

    assert_refused("twobit serve --data arcade --remove Cy", "nobody on this server is called");
    assert_string_equal(run("twobit serve --data arcade --remove ann")->out,
                        "Removed ann and 1 entry.\n");
    type(bob, "\033");
    choose(bob, "Back");
    await_words(bob, "Nobody else is here");
    choose(bob, "Tables");
    await_words(bob, "1. Bob (you)");
    assert_false(shows_words(bob, "Ann"));
}

TEST(a_game_that_is_left_by_quitting_comes_into_a_table_that_is_open) {
    open_serve("--code abc");
    Terminal *ann = comes("Ann");
    Terminal *bob = comes("Bob");
    open_table(bob, 1);
    await_words(bob, "No entries yet");
    open_table(ann, 1);
    choose(ann, "Play it");
    await_words(ann, "Lives");
    type(ann, "d");
    await_words(ann, "Score 3");
    type(ann, "q");
    assert_int_equal(await_exit(ann), 0);
    await_words(bob, "1. Ann 3");
}

static void limit_file_size(const Terminal *server, rlim_t bytes) {
    assert_int_equal(
        prlimit(server->pid, RLIMIT_FSIZE, &(struct rlimit){bytes, RLIM_INFINITY}, NULL), 0);
}

TEST(a_full_disk_stops_entries_and_not_play) {
    Terminal *server = open_serve("--code abc");
    Terminal *ann = comes("Ann");
    limit_file_size(server, 0);
    open_table(ann, 5);
    crash_with_one_apple(ann, "Play it");
    await_words(ann, "disk may be full");
    Terminal *bob = join_as("Bob", "Bob", "abc");
    await_words(bob, "You are a guest");
    await_words(bob, "disk may be full");
    choose(ann, "Online");
    choose(ann, "Quick match Pong");
    await_words(ann, "Looking for");
    choose(bob, "Quick match Pong");
    await_words(ann, "You are player 1");
    type(ann, "\033");
    choose(ann, "Leave");

    limit_file_size(server, RLIM_INFINITY);
    await_words(ann, "Bob (guest)'s match");
    choose(ann, "Tables");
    choose(ann, "Enter your best");
    await_words(ann, "1. Ann (you)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NETWORK_TEST(two_terminals_meet_in_a_quick_match_and_go_back_to_the_online_screen),
        NETWORK_TEST(a_result_gives_the_rating),
        NETWORK_TEST(an_unlisted_room_has_a_code_and_a_taken_name_leads_to_a_second_device),
        NETWORK_TEST(a_game_enters_its_table_outlasts_kill_9_and_can_be_watched_and_raced),
        NETWORK_TEST(a_game_that_is_left_by_quitting_comes_into_a_table_that_is_open),
        NETWORK_TEST(a_full_disk_stops_entries_and_not_play),
    };
    return cmocka_run_group_tests_name("arcade", tests, NULL, NULL);
}
